// Package pattern wraps regular expressions so that their groups are read by name.
package pattern

import (
	"regexp"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records/source"
)

// A Pattern is a regular expression that is compiled when it is first used.
type Pattern func() *regexp.Regexp

// New returns the pattern of an expression. Alternatives may give their groups the same name.
func New(expr string) Pattern { return lazy.Regexp(expr) }

// Matches reports whether text has a match.
func (p Pattern) Matches(text string) bool { return p().MatchString(text) }

// Length returns the length of the first match, or 0.
func (p Pattern) Length(text string) int { return len(p().FindString(text)) }

// Find returns the first match.
func (p Pattern) Find(text string) (Match, bool) {
	offsets := p().FindStringSubmatchIndex(text)
	if offsets == nil {
		return Match{}, false
	}
	return p.match(text, offsets), true
}

// FindAll returns every match.
func (p Pattern) FindAll(text string) []Match {
	var matches []Match
	for _, offsets := range p().FindAllStringSubmatchIndex(text, -1) {
		matches = append(matches, p.match(text, offsets))
	}
	return matches
}

func (p Pattern) match(text string, offsets []int) Match {
	whole := source.Span{Start: offsets[0], End: offsets[1]}
	return Match{Span: whole, text: text, names: p().SubexpNames(), offsets: offsets}
}

// A Match is one place where a pattern matched.
type Match struct {
	source.Span

	text    string
	names   []string
	offsets []int
}

// GroupSpan locates the first group of that name that took part in the match.
func (m Match) GroupSpan(name string) (source.Span, bool) {
	for i, group := range m.names {
		if group == name && m.offsets[2*i] >= 0 {
			return source.Span{Start: m.offsets[2*i], End: m.offsets[2*i+1]}, true
		}
	}
	return source.Span{}, false
}

// Group returns the text of a group, or "" if it took no part in the match.
func (m Match) Group(name string) string {
	span, _ := m.GroupSpan(name)
	return m.text[span.Start:span.End]
}
