// Package alternative reads what a record decided, and which alternatives it weighed.
package alternative

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/outline"
)

// A Verdict is what became of an alternative.
type Verdict int

// The verdicts.
const (
	Open Verdict = iota
	Chosen
	Rejected
)

// An Alternative is one option that was weighed.
type Alternative struct {
	Title   string
	Verdict Verdict
}

// A Weighing is a record's decision and alternatives.
type Weighing struct {
	Decision     string // its words; "" until it is written
	Alternatives []Alternative
	Unlisted     string         // a "Chosen option" that resembles none of them
	Pos          token.Position // of the alternatives, or else the decision
}

// Has reports whether some alternative has the verdict.
func (w Weighing) Has(v Verdict) bool {
	return slices.ContainsFunc(w.Alternatives, func(a Alternative) bool { return a.Verdict == v })
}

// Read reads a record's keys, as govctl writes them, or else its sections.
func Read(r *records.Record) Weighing {
	w := Weighing{Pos: r.Pos("status")}
	if r.Outline().Format.IsPage() {
		w = readPage(r)
	}
	w.readKeys(r.Front)
	w.readKeys(r.Front.Get("content"))
	return w
}

// readKeys takes a table's "decision" if there is none yet, and its "alternatives" in place of any others.
func (w *Weighing) readKeys(table *node.Value) {
	decision := table.Get("decision")
	if w.Decision == "" && !isPlaceholder(decision.String()) {
		w.Decision = printable.OneLine(decision.Text)
		if w.Alternatives == nil {
			w.Pos = decision.Pos
		}
	}
	items := table.Get("alternatives").Each()
	if len(items) == 0 {
		return
	}
	w.Pos = items[0].Pos
	w.Alternatives = nil
	for _, item := range items {
		title := cmp.Or(item.String(), item.Get("text").String(), item.Get("title").String(), item.Get("name").String())
		if status := item.Get("status"); status != nil {
			w.add(title, wordVerdict(status.String()))
		} else if !isPlaceholder(title) {
			w.add(title, statedVerdict(title))
		}
	}
}

func (w *Weighing) add(title string, verdict Verdict) {
	w.Alternatives = append(w.Alternatives, Alternative{Title: title, Verdict: verdict})
}

// choose applies MADR's "Chosen option", which rejects the rest. Authors
// paraphrase, so it is the option with the most words in common.
func (w *Weighing) choose(title string) {
	if w.Alternatives == nil {
		return
	}
	best := slices.MaxFunc(w.Alternatives, func(a, b Alternative) int {
		return cmp.Compare(sharedWords(title, a.Title), sharedWords(title, b.Title))
	})
	byNumber := optionTitle().MatchString(strings.TrimLeft(title, `"'[*`)) // "Option 2" need share no word
	if sharedWords(title, best.Title) == 0 && !byNumber {
		w.Unlisted = strings.Trim(title, `"'*. `)
	}
	for i, a := range w.Alternatives {
		if a == best {
			w.Alternatives[i].Verdict = Chosen
		} else {
			w.Alternatives[i].Verdict = Rejected
		}
	}
}

// sharedWords counts the words of one title that another has too.
func sharedWords(title, other string) int {
	others := strings.Split(outline.Slug(other), "-")
	count := 0
	for word := range strings.SplitSeq(outline.Slug(title), "-") {
		if slices.Contains(others, word) {
			count++
		}
	}
	return count
}
