package frozen

import (
	"go/token"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
)

// checkConstraints compares what the adrvet blocks mean, since a line can be put out of
// action with none of its words changed. It returns the old lines that it reported as lost.
func (c comparison) checkConstraints() (lost []*constraint.Constraint) {
	before := constraint.Parse(c.old).Constraints
	after := constraint.Parse(c.now).Constraints
	for _, old := range before {
		versions := sameAs(old, after)
		if versions == nil {
			lost = append(lost, old)
			c.of("without "+old.Key()).errorf(c.placeOf(old),
				"%s is frozen, and its block no longer says `%s`; restore the line, or lift it in a new record", c.old, old)
			continue
		}
		c.checkSection(old, versions)
	}
	for _, now := range after {
		if now.Verb == constraint.Lift && sameAs(now, before) == nil {
			c.of(now.Key()).errorf(now.Pos,
				"%s is frozen, and cannot gain a lift; ending a constraint takes a new record", c.old)
		}
	}
	return lost
}

// checkSection reports a line whose every version has come under a heading that another record replaces.
func (c comparison) checkSection(old *constraint.Constraint, versions []*constraint.Constraint) {
	stayed := func(now *constraint.Constraint) bool { return constraint.MovedUnder(old, now) == nil }
	if slices.ContainsFunc(versions, stayed) {
		return
	}
	amendment := constraint.MovedUnder(old, versions[0])
	c.of(old.Key()+" under "+amendment.Section).errorf(versions[0].Pos,
		"%s is frozen, and `%s` has come under %q, which %s replaces; put it back, or lift it in a new record",
		c.old, old, amendment.Section, amendment.From)
}

// placeOf returns where a lost line's text still stands, or else the line that now has its number.
func (c comparison) placeOf(lost *constraint.Constraint) token.Position {
	file := c.now.File
	if offset := strings.Index(file.Text, lost.Text); offset >= 0 {
		return file.Pos(offset)
	}
	lastLine := file.Pos(max(c.now.Body.End-1, 0)).Line
	return file.Pos(file.LineStart(min(lost.Pos.Line, lastLine)))
}

// sameAs returns the lines that say what another does.
func sameAs(line *constraint.Constraint, lines []*constraint.Constraint) (same []*constraint.Constraint) {
	for _, candidate := range lines {
		if candidate.Key() == line.Key() {
			same = append(same, candidate)
		}
	}
	return same
}
