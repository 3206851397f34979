package claim

import (
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
)

var (
	// "lives in `a`", "a new module `a`", "Add a `a/` package".
	home = pattern.New(`(?i)(?:\b(?:lives?|implemented|defined|centrali[sz]ed|located|placed|resides?) (?:in|under|at)` +
		`|(?:^Move .{1,40}|\b(?:extracted|moves)) (?:in)?to|^All .* (?:go|goes) through` +
		`|^(?:The|All) [\w ]+ (?:is|are) in|\b(?:applies to|governs)` +
		`|\bnew(?: [\w-]+){0,3},?|^(?:we (?:will )?)?(?:add|create|introduce)(?: [\w-]+){0,3})` +
		` (?:the )?(?P<what>\p{Co}(?:(?:, |,? and )\p{Co})*)`)

	// "`a` holds the", "The `a` package owns".
	ownSubject = pattern.New(`^(?:The )?(?P<what>\p{Co})(?::| [—–]| (?:\w+ )?\w+s\b)`)

	comparison = pattern.New(`(?i)\b(?:see|like|such as|same|identical|mirror\w*` +
		`|unchanged|untouched|nothing|already|scope)\b`)
)

// Homes returns the spans of code that a sentence gives as where the decision is carried out.
func (s *Sentence) Homes() []string {
	if !strings.ContainsFunc(s.masked, isMark) {
		return nil
	}
	text := aside().ReplaceAllString(s.masked, "")
	var homes []string
	if s.Weight == Titled {
		homes = s.code.in(text)
	} else if m, ok := home.Find(text); ok {
		homes, text = s.code.in(m.Group("what")), text[:m.End]
	} else if m, ok := ownSubject.Find(text); ok {
		const often = 3 // less may be in passing
		name := s.code.in(m.Group("what"))[0]
		if s.counts[name] >= often {
			homes = []string{name}
		}
	}
	all := s.leadIn + " " + text
	if homes == nil || hedge.Matches(all) || negation.Matches(all) || comparison.Matches(all) {
		return nil
	}
	return homes
}
