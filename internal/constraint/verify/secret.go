package verify

// This file keeps what a pattern matched, which may be a password, out of a finding's message.

import (
	"cmp"
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/rule/finding"
)

// describeMatch words what a pattern found on a line. The first result quotes nothing that the record
// does not spell out itself. The second quotes the match, and is "" if the first does.
func describeMatch(pattern constraint.Pattern, match string) (what, private string) {
	quoting := fmt.Sprintf("this line has %.80q", match)
	if re, err := syntax.Parse(pattern.Regexp.String(), syntax.Perl); err == nil && !hasWildcard(re) {
		return quoting, ""
	}
	return "this line matches " + pattern.Text, quoting
}

func hasWildcard(re *syntax.Regexp) bool {
	isWildcard := re.Op == syntax.OpCharClass || re.Op == syntax.OpAnyChar || re.Op == syntax.OpAnyCharNotNL
	return isWildcard || slices.ContainsFunc(re.Sub, hasWildcard)
}

// confide gives the latest violation its private wording, if it has one.
func (r *Result) confide(private string) {
	if private != "" {
		r.Violations[len(r.Violations)-1].Private = private + against(r.Constraint)
	}
}

// Breach returns what tells one of the result's violations from the other ways of breaking its line.
// It may hold a secret.
func (r *Result) Breach(violation finding.Finding) string {
	violation.Message = cmp.Or(violation.Private, violation.Message)
	offence := r.Offence(violation)
	if strings.HasPrefix(offence, "this depends on ") {
		offence, _, _ = strings.Cut(offence, " → ") // a chain is known by its ends, since the middle moves
	}
	return offence
}
