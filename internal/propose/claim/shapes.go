package claim

// This file reads what a sentence says by its shape, whatever its verb.

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
)

// A Setting is a key and the value that a record gives it.
type Setting struct{ Key, Value string }

var (
	// `strict: true`, `"type": "module"`, `edition = "2024"` or `<Nullable>enable</Nullable>`.
	assignment = pattern.New(`^(?:"?(?P<key>[\w.-]+)"? ?[:=] ?"?(?P<value>[\w.-]+)"?,?` +
		`|<(?P<key>\w+)>(?P<value>[\w.-]+)</\w+>)$`)

	enables    = pattern.New(`(?i)\b(?:enabled?|enables|turn on)\b`)
	strictMode = pattern.New(`(?i)\btypescript\b.{0,12}\bstrict\b|\bstrict(?: mode)? typescript\b`)
)

// Spans returns the code in a sentence.
func (s *Sentence) Spans() []string { return s.code.in(s.masked) }

// Settings returns the settings that a sentence decides on.
func (s *Sentence) Settings() []Setting {
	if s.Weight < Decided {
		return nil
	}
	var list []Setting
	if strings.Contains(s.masked, "trict") && strictMode.Matches(s.masked) {
		list = append(list, Setting{Key: "strict", Value: "true"})
	}
	for _, code := range s.Spans() {
		if m, ok := assignment.Find(code); ok {
			list = append(list, Setting{Key: m.Group("key"), Value: m.Group("value")})
		} else if strings.Contains(s.masked, "nable") && enables.Matches(s.masked) {
			list = append(list, Setting{Key: code, Value: "true"})
		}
	}
	if all := s.leadIn + " " + s.masked; list == nil || hedge.Matches(all) || negation.Matches(all) {
		return nil
	}
	return list
}

var (
	chain = pattern.New(`(?:\p{Co}|[\w-]+)(?: (?:→|->|>) (?:\p{Co}|[\w-]+))+` +
		`|(?P<back>(?:\p{Co}|[\w-]+)(?: ← (?:\p{Co}|[\w-]+))+)`)
	order = pattern.New(`(?i)\b(?:import|dependenc)\w*\b.*\b(?:one[ -]way|direction|only|order|down\w*|inwards?|rule)\b`)
)

// ImportOrder returns the layers of "Imports go one way: a → b → c". An arrow alone is almost never about imports.
func (s *Sentence) ImportOrder() []Name {
	if s.Weight < Decided || !strings.ContainsAny(s.masked, "→←>") {
		return nil
	}
	all := s.leadIn + " " + s.masked
	chains := chain.FindAll(s.masked)
	if len(chains) != 1 || !order.Matches(all) || hedge.Matches(all) || exception.Matches(all) {
		return nil
	}
	var names []Name
	for i, word := range strings.Fields(s.masked[chains[0].Start:chains[0].End]) {
		if isArrow := i%2 == 1; !isArrow {
			names = append(names, s.word(word))
		}
	}
	if chains[0].Group("back") != "" {
		slices.Reverse(names)
	}
	return names
}

func (s *Sentence) word(text string) Name {
	if code := s.code.in(text); code != nil {
		return Name{Text: code[0], Quoted: true, Exact: true}
	}
	return Name{Text: text, Exact: true}
}
