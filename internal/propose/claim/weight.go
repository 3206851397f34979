package claim

// This file says how far a section speaks for the decision.

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/page"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/internal/policy/named"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
)

// A Weight is how far a sentence speaks for the decision.
type Weight int

// The weights, from the least.
const (
	Aside      Weight = iota // an option, a plan, or a section that another record has replaced
	Background               // the context, which may restate a rule and may describe what is to change
	Stated                   // the consequences, and the like
	Decided                  // the decision
	Titled                   // the title
)

var (
	background = pattern.New(`(?i)^\PL*(?:the )?(?:context|background|problem)\b`)
	undecided  = pattern.New(`(?i)\b(?:scope|non-goals?|future|deferred|open|follow-ups?|references|related|links` +
		`|drivers|why not|revisit|rollback|risks?|cons|examples?|not)\b`)

	// "Option B:", "Rejected: a queue", "Bad, because".
	asideLabel = pattern.New(`(?i)^(?:options?|alternatives?|rejected|considered|out of scope|non-goals?|why not` +
		`|pros?|cons?|good|bad|neutral|before)\b`)
)

func isAsideLabel(text string) bool { return asideLabel.Matches(text) }

func isTitle(r *records.Record, s *outline.Section) bool {
	holdsHeading := s.Start <= r.Heading.Pos.Offset && r.Heading.Pos.Offset < s.Body
	return s == r.Outline().Sections[0] && (holdsHeading || (s.Level == 1 && len(s.Children) > 0))
}

func isDecision(s *outline.Section) bool {
	return page.IsDecisionHeading(s.Text) || strings.HasPrefix(strings.ToLower(s.Text), "decision")
}

// weightOf returns the weight of a section's own text, or for nil that of the text above all sections.
func weightOf(r *records.Record, section *outline.Section) Weight {
	if section == nil || isTitle(r, section) {
		if slices.ContainsFunc(r.Outline().Sections, isDecision) {
			return Stated
		}
		return Decided // a short record says it all below its title
	}
	weight := Stated
	for s := section; s != nil && !isTitle(r, s); s = s.Parent {
		const longestLabel = 4 // a longer heading is a statement, whatever words it has
		isLabel := len(strings.Fields(s.Text)) <= longestLabel
		switch {
		case isAmended(r, s):
			return Aside
		case background.Matches(s.Text):
			weight = Background
		case named.IsAsideHeading(s.Text) || isAsideLabel(s.Text) || (isLabel && undecided.Matches(s.Text)):
			return Aside
		case isDecision(s) && weight == Stated && !strings.Contains(strings.ToLower(section.Text), "consequences"):
			weight = Decided
		}
	}
	return weight
}

func isAmended(r *records.Record, s *outline.Section) bool {
	return slices.ContainsFunc(r.In(records.Amends, records.Supersedes), func(e *records.Edge) bool {
		return e.Section != "" && e.From != r && e.From.Outcome() == records.Accepted && r.FindSection(e.Section) == s
	})
}
