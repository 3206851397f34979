package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/internal/dialect/relation"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// SetStatus changes the status word, in each place where the record gives it.
func (e *Record) SetStatus(status records.Status) { e.setStatus(status, "") }

// setStatus follows the first status word with a suffix, such as " by ADR-N".
func (e *Record) setStatus(status records.Status, suffix string) {
	word := StatusWord(e.Record, status)
	e.checkTitle(status)
	written := false
	for i := range e.Fields {
		f := &e.Fields[i]
		givenElsewhere := f.Value.Empty() && len(e.Declared) > 0
		if f.Key != "status" || givenElsewhere {
			continue
		}
		old, start, end := e.Log.ReadStatus(f.Value.Text)
		switch {
		case !written:
			e.replaceStatus(f, word+suffix)
			written = true
		case old != "" && old != status:
			e.replaceStatus(f, InCaseOf(f.Value.Text[start:end], word))
		}
	}
	if !written {
		e.addField("Status", word+suffix)
	}
	e.replaceDraftInTitle(word)
}

// replaceDraftInTitle changes a title such as "Use X (draft)". What other titles say of a status stays true.
func (e *Record) replaceDraftInTitle(word string) {
	at := e.Heading.Pos.Offset
	inBody := e.Heading.Text != "" && at >= e.Body.Start
	if !inBody || e.Status != records.Proposed {
		return
	}
	end := source.LineEnd(e.File.Text, at)
	old, start, ok := lexicon.InTitle(e.File.Text[at:end])
	if !ok || !strings.EqualFold(old, "draft") {
		return
	}
	word = InCaseOf(old, word)
	e.Replace(source.Span{Start: at + start, End: at + start + len(old)}, word)
	if underlineEnd := e.HeadingEnd(at); underlineEnd > end && len(word) > len(old) {
		e.insert(underlineEnd, strings.Repeat(e.File.Text[end+1:end+2], len(word)-len(old))) // rST needs it as long
	}
}

// replaceStatus puts a new status in a field.
func (e *Record) replaceStatus(f *records.Field, word string) {
	isV1Key := e.Typed() && !f.Label
	if isV1Key || f.Value.Empty() {
		e.SetField(f, Text(word))
		return
	}
	if !f.Value.Is(node.Scalar) {
		const format = "%s: the status is %s, which a word would overwrite; edit it by hand"
		e.err = cmp.Or(e.err, fmt.Errorf(format, f.Value.Pos, f.Value.Kind))
		return
	}
	text := f.Value.Text
	e.checkPlace(f, word)
	edits := e.statusEdits(f, word)
	if f.Label {
		for _, edit := range edits {
			at := f.Value.Pos.Offset
			e.Replace(source.Span{Start: at + edit.Start, End: at + edit.End}, edit.New)
		}
		return
	}
	for _, edit := range slices.Backward(edits) {
		text = text[:edit.Start] + edit.New + text[edit.End:]
	}
	e.SetKey(f.Name, Text(text))
}

var isoDay = lazy.Regexp(`\d{4}-\d\d-\d\d`)

// statusEdits returns the edits, in order, that give a field's text a new status. The old word is replaced
// only if it is all that was said. Otherwise the rest would be said of the new one, as in "Archived in PR 12".
func (e *Record) statusEdits(f *records.Field, word string) []source.Edit {
	const was = "; was "
	text := f.Value.Text
	old, start, end := e.Log.ReadStatus(text)
	if old == "" { // "Accepted; was Phase 2"
		return []source.Edit{insert(start, word+was)}
	}
	if day := isoDay().FindStringIndex(text[:start]); day != nil {
		isHistory := strings.Contains(text[:start], "\n") || day[0] > 0
		if isHistory && e.IsSection(f) && f.Pos.Line != f.Value.Pos.Line {
			return []source.Edit{insert(0, word+"\n\n")}
		}
		return []source.Edit{insert(0, word+was)} // "Archived; was 2026-01-02 Accepted"
	}
	if own, _ := relation.Phrase(text[start:]); own.Field != "" { // "Archived; Superseded by ADR-3"
		return []source.Edit{insert(start, word+"; ")}
	}

	// A relation is read only right after the status, or at the start of a sentence.
	rest, _, _ := strings.Cut(text[end:], "\n")
	gap := relation.SkipDate(rest)
	if next, _ := relation.Phrase(rest[gap:]); next.Field != "" {
		date := strings.TrimRight(rest[:gap], " ,:/—–-")
		if !isQualifier(date) && !strings.Contains(word, " ") { // "Accepted, supersedes ADR-2"
			return []source.Edit{replace(start, end, word)}
		}
		return []source.Edit{insert(start, word+was), replace(end+len(date), end+gap, "; ")}
	}

	saysMore := f.Label && old == records.Accepted && !meansOnly(old, text[start:end], e.Log.Config.Aliases)
	if saysMore || isQualifier(text[end:]) || wrapped().MatchString(text[end:]) {
		return []source.Edit{insert(start, word+was)}
	}
	return []source.Edit{replace(start, end, word)}
}

// isQualifier reports whether the rest of a line says more about its status word.
// " for the web client" and " <https://example.com/1>" do; "**" and " <!-- or rejected -->" do not.
func isQualifier(afterWord string) bool {
	rest, _, _ := strings.Cut(afterWord, "\n")
	hasWords := outline.Slug(outline.Plain(rest)) != "" || strings.Contains(rest, "://")
	isComment := strings.HasPrefix(strings.TrimSpace(rest), "<!--")
	return hasWords && !isComment
}

// The "\nby the board" of a sentence that is wrapped after its status word.
var wrapped = lazy.Regexp(`^ *\n *(?:\p{Ll}|\(|\d)`)
