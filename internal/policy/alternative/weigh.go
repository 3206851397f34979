// Package alternative reads what a record decided, and which alternatives it weighed.
package alternative

import (
	"cmp"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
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
	w := readPage(r)
	for _, table := range []*node.Value{r.Front, r.Front.Get("content")} {
		if decision := table.Get("decision"); w.Decision == "" && !isPrompt(decision.String()) {
			w.Decision = strings.Join(strings.Fields(decision.Text), " ")
			if w.Alternatives == nil {
				w.Pos = decision.Pos
			}
		}
		for i, item := range table.Get("alternatives").Each() {
			if i == 0 {
				w.Alternatives, w.Pos = nil, item.Pos
			}
			title := cmp.Or(item.String(), item.Get("text").String(), item.Get("title").String(), item.Get("name").String())
			if status := item.Get("status"); status != nil {
				w.Alternatives = append(w.Alternatives, Alternative{title, verdict(status.String())})
			} else if !isPrompt(title) {
				w.Alternatives = append(w.Alternatives, Alternative{title, marked(title)})
			}
		}
	}
	return w
}

const (
	chosenWords   = `accepted|chosen|selected|adopted|decided|winner`
	rejectedWords = `rejected|declined|discarded|dismissed|ruled out|lost|not (?:chosen|selected|accepted|adopted|taken)`
	verdictWords  = `(` + rejectedWords + `|` + chosenWords + `)`
	inBrackets    = `[(\[]\PL{0,3}` + verdictWords + `\PL{0,3}?[)\]:,;—–]`
)

var (
	isRejected = lazy.Regexp(`(?i)^(?:` + rejectedWords + `)$`)
	isChosen   = lazy.Regexp(`(?i)^(?:` + chosenWords + `)$`)
	// A verdict is in brackets, or is a sentence's first word, or a title's last.
	mark = lazy.Regexp(`(?im)` + inBrackets +
		`|(?:^|[.:|—–✅✓❌✗]|\s-)[ *_]*(?:(?:status|verdict|outcome|decision|why|(?:it|this)(?: is| was)?)[ *_:]+)?` + verdictWords + `[ *_]*(?:$|[.:,|(—–]|-\s|(?:because|since|for|as|due)\b)`)
	bracketed = lazy.Regexp(`(?i)` + inBrackets)
	// An explanation may also say so in passing, but only of a loser.
	dismissal = lazy.Regexp(`(?i)(?:^|[.!?*] )[*_]*(?:rejected (?:\pL+ly|on|in|by|after|outright|here)\b|why not\b|(?:reasons? for )?rejection(?: reason)?[*_]*:)` +
		`|\b(?:(?:we|was|were|but|and) (?:rejected|ruled (?:it |this )?out)|(?:it|this|option|alternative|approach) (?:is rejected|lost|loses))\b|[❌✗]`)
	prompt = lazy.Regexp(`(?is)^\PL*(?:(?:none|n/a|tbd|todo|to be (?:decided|determined))(?: considered| yet)?\PL*)?$` +
		`|^["'*_ ]*(?:\{.*\}|\[[^\]]*\]|<[^>]*>)\PL*$|^Describe (?:the|this) |` + regexp.QuoteMeta(records.PromptMark))
)

// isPrompt reports whether text is empty, or only holds a place.
func isPrompt(text string) bool { return prompt().MatchString(strings.TrimSpace(text)) }

func verdict(word string) Verdict {
	switch {
	case isRejected().MatchString(word):
		return Rejected
	case isChosen().MatchString(word):
		return Chosen
	}
	return Open
}

// marked returns the first verdict that text gives.
func marked(text string) Verdict {
	if m := mark().FindStringSubmatch(text); m != nil {
		return verdict(m[1] + m[2])
	}
	return Open
}

// explained returns the verdict that the text about an option gives, however it is wrapped.
func explained(text string) Verdict {
	unwrapped := strings.ReplaceAll(text, "\n", " ")
	if v := cmp.Or(marked(text), marked(unwrapped)); v != Open || !dismissal().MatchString(unwrapped) {
		return v
	}
	return Rejected
}

// resemblance counts the words that two titles share.
func resemblance(a, b string) (n int) {
	words := strings.Split(markdown.Slug(b), "-")
	for word := range strings.SplitSeq(markdown.Slug(a), "-") {
		if slices.Contains(words, word) {
			n++
		}
	}
	return n
}
