package scope

import (
	"go/token"
	"slices"
)

// UncheckedRule is the id of the rule that reports each [Gap] as a finding.
const UncheckedRule = "unchecked"

// A Gap is a check that could not be made.
type Gap struct {
	Pos     token.Position // what asked for the check
	Message string
}

// Gaps returns what the pass could not check: what could not be loaded for it,
// and what the rules that have finished could not see.
func (s *Scope) Gaps() []Gap {
	gaps := slices.Clone(s.Unloaded)
	for _, outcome := range s.Outcomes() {
		for _, gap := range outcome.Unchecked {
			if s.Config(gap.Pos.Filename).Lint.Level(outcome.Rule) != "off" {
				gaps = append(gaps, gap)
			}
		}
	}
	return gaps
}
