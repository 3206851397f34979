package verify

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
)

// A member is one element of a set that the code has.
type member struct {
	text     string
	pos, end token.Position // not valid outside the repository
	is       func(item string) bool
}

// judgeSet compares a set with the line's items. It reports once: at the first
// extra member, or at the line if things are only missing.
func judgeSet(r *Result, d demand, headline string, members []member) {
	c := r.Constraint
	slices.SortStableFunc(members, func(a, b member) int { return comparePositions(a.pos, b.pos) })
	first := member{pos: c.Pos, end: c.End}
	var extra, missing []string
	listed := map[string]bool{}
	for _, m := range members {
		if listed[m.text] || slices.ContainsFunc(c.Items, m.is) {
			continue
		}
		if extra == nil && m.pos.IsValid() {
			first = m
		}
		listed[m.text] = true
		extra = append(extra, m.text)
	}
	for _, item := range c.Items {
		if !slices.ContainsFunc(members, func(m member) bool { return m.is(item) }) {
			missing = append(missing, item)
		}
	}

	switch {
	case extra != nil && c.Kind == constraint.Matches:
		r.violate(first.pos, first.end, differences(headline, fmt.Sprintf("values: %d", len(extra)), listOf(missing)))
		r.confide(differences(headline, listOf(extra), listOf(missing)))
	case extra != nil:
		r.violate(first.pos, first.end, differences(headline, listOf(extra), listOf(missing)))
	case missing != nil:
		r.violateIn(d, differences(headline, "", listOf(missing)))
	}
}

// differences words what a set has too much of, and what it lacks. Either may be "".
func differences(headline, extra, missing string) string {
	var parts []string
	if extra != "" {
		parts = append(parts, "extra "+extra)
	}
	if missing != "" {
		parts = append(parts, "missing "+missing)
	}
	return fmt.Sprintf("%s (%s)", headline, strings.Join(parts, "; "))
}
