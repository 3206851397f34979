// Package vocabulary checks that no word serves two layers of the adr/v1 vocabulary.
package vocabulary

import (
	"github.com/kljensen/snowball/english"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

const doc = `check that no word serves two layers of the adr/v1 vocabulary

Statuses, verbs, derived states and basis sources each answer a different
question. It is an error if two of them share a word or its stem, because
"retired" could then mean the record or the product.

Reported:

	kinds:
	  decision: {statuses: [proposed, accepted, retired]}

Passes:

	kinds:
	  decision: {statuses: [proposed, accepted, archived]}`

// Analyzer is the vocabulary rule.
var Analyzer = suite.Rule("vocabulary", doc, run)

type layer struct {
	name  string
	words contract.Words
}

func run(p *rule.Pass) {
	for _, log := range p.Logs() {
		if log.Typed() && !log.Config.Lint.Drops("vocabulary") {
			check(p, layers(log.Config))
		}
	}
}

func layers(c *contract.Config) []layer {
	var statuses, derived contract.Words
	for _, kind := range c.Kinds {
		statuses = append(statuses, kind.Statuses...)
	}
	states := []string{records.Active, records.Absent, records.Present, records.Gone, records.Living, records.Historical}
	for _, state := range states {
		derived = append(derived, contract.Word{Text: state})
	}
	return []layer{
		{name: "derived state", words: derived},
		{name: "status", words: statuses},
		{name: "verb", words: c.Verbs},
		{name: "basis source", words: c.BasisSources},
	}
}

func check(p *rule.Pass, layers []layer) {
	type use struct {
		layer string
		contract.Word
	}
	first := map[string]use{}
	for _, l := range layers {
		for _, w := range l.words {
			stem := stemOf(w.Text)
			this := use{layer: l.name, Word: w}
			other, taken := first[stem]
			if !taken {
				first[stem] = this
				continue
			}
			if !this.Pos.IsValid() { // a default: blame the word that was written
				this, other = other, this
			}
			if this.layer == other.layer {
				continue
			}
			f := p.Errorf(this.Pos, "%s %q shares its stem with %s %q; rename one",
				this.layer, this.Text, other.layer, other.Text)
			if other.Pos.IsValid() {
				f.See(other.Pos, "the other word")
			}
		}
	}
}

// stemOf also drops a doubled last letter, since the stemmer makes "ad" of "added" and leaves "add".
func stemOf(word string) string {
	stem := english.Stem(word, true)
	if n := len(stem); n > 2 && stem[n-1] == stem[n-2] {
		return stem[:n-1]
	}
	return stem
}
