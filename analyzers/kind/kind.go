// Package kind checks each adr/v1 record against the declaration of its kind.
package kind

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

const doc = `check each adr/v1 record against the declaration of its kind

It is an error if the kind is missing or not in adr.yaml, if a field under
"requires" is missing or empty, if "agent" lacks a name or a model, or if a
section under "sections" is missing. A rejected or abandoned record need not be
complete. On a record with "imported", the gaps are one warning. So is a
misspelling that hides a field, such as "supercedes".

Reported:

	kind: decision
	agent: assistant

Passes:

	kind: decision
	agent: {name: assistant, model: model-1}`

// Analyzer is the kind rule.
var Analyzer = suite.Rule("kind", doc, run)

// What a v0 record never had, and so may be filled in after its import.
var importGaps = []string{"verb", "capability", "agent", "basis", "Summary"}

func run(p *rule.Pass) {
	for r := range p.Records() {
		if !r.Typed() {
			continue
		}
		name := r.Front.Get("kind")
		names := r.Log.Config.KindNames()
		switch kind := r.Kind(); {
		case name.Empty():
			p.Errorf(r.Pos("kind"), "%s has no kind; %s", r, suggest.Hint("", names))
		case kind == nil:
			p.Errorf(r.Pos("kind"), "kind %q is not declared in adr.yaml; %s", name.String(), suggest.Hint(name.String(), names))
		case !r.Outcome().Dropped():
			checkComplete(p, r, kind)
			checkSpelling(p, r, kind)
		}
	}
}

// checkSpelling finds a field that would count if it were spelt right. Any other is the author's own.
func checkSpelling(p *rule.Pass, r *records.Record, kind *contract.Kind) {
	known := append(slices.Sorted(maps.Keys(kind.Edges)), records.SupersededBy, "enacted", "considered", "concern")
	for _, f := range r.Front.Fields {
		if slices.Contains(known, f.Key) || kind.Requires.Has(f.Key) || kind.Mutable.Has(f.Key) {
			continue
		}
		i := slices.IndexFunc(known, func(name string) bool { return isSlip(f.Key, name) })
		if i >= 0 && r.Front.Get(known[i]) == nil && known[i] != records.Basis {
			p.Warnf(f.Pos, "the field %q is ignored; did you mean %q?", f.Key, known[i])
		}
	}
}

// isSlip reports whether a key is a misspelling of name, as "Superceded-By" is of "superseded_by".
// "amended" and "extended_by" are other words, not slips.
func isSlip(key, name string) bool {
	bare := func(s string) string { return strings.TrimSuffix(strings.ReplaceAll(s, "_", ""), "s") }
	key = strings.Replace(records.Key(key), "superced", "supersed", 1)
	return bare(key) == bare(name)
}

// checkComplete reports what the kind requires and the record lacks. The gaps of an import make one warning.
func checkComplete(p *rule.Pass, r *records.Record, kind *contract.Kind) {
	var gaps []string
	missing := func(name, what string) {
		if r.Imported() && slices.Contains(importGaps, name) {
			gaps = append(gaps, name)
		} else {
			p.Errorf(r.Pos(name, "kind"), "%s lacks %s, which kind %s requires", r, what, kind.Name)
		}
	}
	if r.Imported() && kind.IsDecision() && r.Front.Get("verb").Empty() {
		gaps = append(gaps, "verb")
	}
	for _, field := range kind.Requires.Texts() {
		leftToVerbRule := field == "verb" && kind.IsDecision()
		if r.Front.Get(field).Empty() && !r.Awaits(field) && !leftToVerbRule {
			missing(field, "the field "+strconv.Quote(field))
		}
	}
	for _, section := range kind.Sections.Texts() {
		if r.Section(section) == nil {
			missing(section, "the section "+strconv.Quote(section))
		}
	}
	if agent := r.Front.Get("agent"); !agent.Empty() && agent.Missing("name", "model") != nil {
		if r.Imported() {
			gaps = append(gaps, "the agent's name or model")
		} else if !r.Awaits("agent") {
			p.Errorf(r.Pos("agent"), "agent needs a name and a model, as in {name: ..., model: ...}")
		}
	}
	if gaps != nil {
		p.Warnf(r.Pos("imported"), "%s was imported and still lacks %s", r, suggest.Join(gaps, "and"))
	}
}
