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

// setStatus follows the first status word with a tail, such as " by ADR-N".
func (e *Record) setStatus(status records.Status, tail string) {
	word, first := StatusWord(e.Record, status), true
	frozen := e.Typed() && e.Status != records.Proposed // a migrated record's text may repeat its status
	for i := range e.Fields {
		f := &e.Fields[i]
		if f.Key != "status" || !first && (frozen || e.readable(f) == "") || f.Value.Empty() && len(e.Declared) > 0 {
			continue
		}
		e.restate(f, word+tail, status == records.Superseded && e.readable(f) != records.Superseded)
		first, tail = false, ""
	}
	if first {
		e.addField("Status", word+tail)
	}
}

func (e *Record) readable(f *records.Field) records.Status {
	status, _, _ := e.Log.ReadStatus(f.Value.Text)
	return status
}

// restate replaces the status word in a field. Text that it cannot read is
// kept, and so is the old word where what follows would misdescribe the new.
func (e *Record) restate(f *records.Field, word string, keepQualified bool) {
	text := f.Value.Text
	status, start, end := e.Log.ReadStatus(text)
	rest, _, _ := strings.Cut(text[end:], "\n")
	switch {
	case f.Value.Empty() || e.Typed() && !f.Label || !f.Value.Is(node.Scalar):
		e.SetField(f, Text(word))
		return
	case status == "" || keepQualified && markdown.Slug(markdown.Plain(rest)) != "" && !strings.HasPrefix(strings.TrimSpace(rest), "<!--"):
		word, end = word+"; was ", start
	}
	if at := f.Value.Pos.Offset; f.Label {
		e.Replace(source.Span{Start: at + start, End: at + end}, word)
	} else {
		e.SetKey(f.Name, Text(text[:start]+word+text[end:]))
	}
}

// Words that mean no more and no less than a status. "Implemented" says more than accepted.
var synonyms = strings.Fields("approved adopted decided active declined withdrawn draft")

// StatusWord returns the word that a record's log uses for a status, in the
// letter case of the record's own.
func StatusWord(r *records.Record, status records.Status) string {
	word, config := string(status), r.Log.Config
	uses := map[string]int{}
	for alias, meaning := range config.Aliases {
		if meaning == word {
			uses[alias]++
		}
	}
	example := "Capitalised"
	if r.Typed() || r.Front != nil {
		example = "lower"
	}
	for _, other := range append(slices.Clone(r.Log.Records), r) {
		if len(other.Declared) == 0 || other.Declared[0].Status == "" {
			continue
		}
		example = other.Declared[0].Text
		if used := strings.ToLower(example); other.Status == status && (used == word || uses[used] > 0 || slices.Contains(synonyms, used)) {
			uses[used]++
		}
	}
	if uses[string(records.Proposed)] > 0 {
		delete(uses, "draft") // an earlier stage, where a log has both
	}
	for _, used := range slices.Sorted(maps.Keys(uses)) {
		if uses[used] > uses[word] && !r.Typed() {
			word = used
		}
	}
	return inCaseOf(example, word)
}

func inCaseOf(example, word string) string {
	first, _ := utf8.DecodeRuneInString(example)
	switch {
	case !unicode.IsUpper(first):
		return word
	case example == strings.ToUpper(example):
		return strings.ToUpper(word)
	}
	initial, size := utf8.DecodeRuneInString(word)
	return string(unicode.ToUpper(initial)) + word[size:]
}
