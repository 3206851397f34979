package edit

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// SetStatus changes the status word, in each place where the record gives it.
func (e *Record) SetStatus(status records.Status) { e.setStatus(status, "") }

// setStatus follows the first status word with a suffix, such as " by ADR-N".
func (e *Record) setStatus(status records.Status, suffix string) {
	word := StatusWord(e.Record, status)
	// A migrated record may repeat its status in its body, which must not change once it is decided.
	bodyIsFrozen := e.Typed() && e.Status != records.Proposed
	written := false
	for i := range e.Fields {
		f := &e.Fields[i]
		givenElsewhere := f.Value.Empty() && len(e.Declared) > 0
		if f.Key != "status" || givenElsewhere {
			continue
		}
		old, _, _ := e.Log.ReadStatus(f.Value.Text)
		newlySuperseded := status == records.Superseded && old != records.Superseded
		switch {
		case !written:
			e.replaceStatusWord(f, word+suffix, newlySuperseded)
			written = true
		case !bodyIsFrozen && old != "":
			e.replaceStatusWord(f, word, newlySuperseded)
		}
	}
	if !written {
		e.addField("Status", word+suffix)
	}
}

// replaceStatusWord replaces the status word in a field. Text with no such word is kept: "Accepted; was Phase 2".
// With keepQualified, so is a word that more text follows: "Superseded; was Accepted for the web client".
func (e *Record) replaceStatusWord(f *records.Field, word string, keepQualified bool) {
	isV1Key := e.Typed() && !f.Label
	if isV1Key || f.Value.Empty() || !f.Value.Is(node.Scalar) {
		e.SetField(f, Text(word))
		return
	}
	text := f.Value.Text
	old, start, end := e.Log.ReadStatus(text)
	keepOld := old == "" || (keepQualified && isQualifier(text[end:]))
	if keepOld {
		word += "; was "
		end = start
	}
	if !f.Label {
		e.SetKey(f.Name, Text(text[:start]+word+text[end:]))
		return
	}
	at := f.Value.Pos.Offset
	e.Replace(source.Span{Start: at + start, End: at + end}, word)
}

// isQualifier reports whether the text after a status word says more on the same line.
// " for the web client" does; "**" and " <!-- or rejected -->" do not.
func isQualifier(text string) bool {
	line, _, _ := strings.Cut(text, "\n")
	hasWords := markdown.Slug(markdown.Plain(line)) != ""
	isComment := strings.HasPrefix(strings.TrimSpace(line), "<!--")
	return hasWords && !isComment
}

// Words that mean no more and no less than a status. "Implemented" says more than accepted.
var synonyms = []string{"approved", "adopted", "decided", "active", "declined", "withdrawn", "draft"}

// StatusWord returns the word that a record's log uses for a status, in the
// letter case of the record's own.
func StatusWord(r *records.Record, status records.Status) string {
	// The record comes last, so that its own letter case wins.
	examples := slices.DeleteFunc(append(slices.Clone(r.Log.Records), r), func(other *records.Record) bool {
		return len(other.Declared) == 0 || other.Declared[0].Status == ""
	})
	word := string(status)
	if !r.Typed() {
		word = commonestWord(status, examples, r.Log.Config.Aliases)
	}
	switch {
	case len(examples) > 0:
		return inCaseOf(examples[len(examples)-1].Declared[0].Text, word)
	case r.Typed() || r.Front != nil:
		return word
	}
	return capitalise(word)
}

// commonestWord returns the word that most records use for a status. An alias in adr.yaml counts as one use.
func commonestWord(status records.Status, examples []*records.Record, aliases map[string]string) string {
	standard := string(status)
	uses := map[string]int{}
	for alias, meaning := range aliases {
		if meaning == standard {
			uses[alias]++
		}
	}
	for _, r := range examples {
		word := strings.ToLower(r.Declared[0].Text)
		meansOnlyStatus := word == standard || aliases[word] == standard || slices.Contains(synonyms, word)
		if r.Status == status && meansOnlyStatus {
			uses[word]++
		}
	}
	if uses[string(records.Proposed)] > 0 {
		delete(uses, "draft") // an earlier stage, where a log has both
	}
	best := standard
	for _, word := range slices.Sorted(maps.Keys(uses)) {
		if uses[word] > uses[best] {
			best = word
		}
	}
	return best
}

// inCaseOf writes a lower-case word as the example is written: "draft", "DRAFT" or "Draft".
func inCaseOf(example, word string) string {
	first, _ := utf8.DecodeRuneInString(example)
	switch {
	case !unicode.IsUpper(first):
		return word
	case example == strings.ToUpper(example):
		return strings.ToUpper(word)
	}
	return capitalise(word)
}

func capitalise(word string) string {
	initial, size := utf8.DecodeRuneInString(word)
	return string(unicode.ToUpper(initial)) + word[size:]
}
