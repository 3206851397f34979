package frozentext

import (
	"path"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

var (
	// "This was replaced in the spring"
	aboutSuccession = lazy.Regexp(`(?i)super[sc]e|amend|replace[sd]|obsolete[sd]|refine[sd]|revise[sd]`)

	// "Partly superseded by…"
	succession = lazy.Regexp(`(?i)^\PL*(?:part(?:ial)?ly )?(?:amend|super[sc]e|replace[sd]|refine[sd]|revise[sd])`)

	note = lazy.Regexp(`(?i)` + labelledNote + `|` + earlyDateOrSuccession)
)

const (
	// "Note:", "Update 2", "Deprecated in v3", but not "Updates go by mail"
	labelledNote = `^\PL*(?:note|warning|update[sd]?|addend\w*|errat\w*|amend\w*|deprecated|archived|previous status)` +
		`[ \d]*(?:$|[^\pL\d ]|(?:on|by|in)\b)`

	// "As of 2025-03-01, we…", "This part is superseded"
	earlyDateOrSuccession = `^.{0,40}(?:\d{4}-\d\d-\d\d|\b(?:amend(?:ed|ment)|super[sc]eded)\b)`
)

// IsNote reports whether a line presents itself as a later note on the record.
func IsNote(line string) bool { return note().MatchString(line) }

// datedNote matches the heading of a note or an amendment: "## Note (2026-03-01): archived".
var datedNote = lazy.Regexp(`(?im)^\PL*(?:note|amendment)\b.*\d{4}-\d\d-\d\d`)

// GainedDatedNote reports whether a record has more dated notes and amendments than an old version had.
func GainedDatedNote(old, now *records.Record) bool {
	count := func(r *records.Record) int { return len(datedNote().FindAllStringIndex(r.File.Text, -1)) }
	return old != now && count(now) > count(old)
}

// OpensWithSuccession reports whether a line begins like "Amended by".
func OpensWithSuccession(line string) bool { return succession().MatchString(line) }

// SpeaksOfSuccession reports whether text has a word for superseding or amending.
func SpeaksOfSuccession(text string) bool { return aboutSuccession().MatchString(text) }

// filePath matches a path with a folder and an extension: "internal/queue/queue.go".
var filePath = lazy.Regexp(`(?:[\w.-]+/)+[\w.-]*\.[A-Za-z]\w*`)

// MovedFolders returns the folder of each path in r, which is either version,
// that has followed its file: the old path is gone, and the new one exists.
func MovedFolders(src records.Source, old, now, r *records.Record) (spans []source.Span) {
	has := func(file string) bool { return src.Has(file) && !src.Gone(file) }
	// A path may start at the log's root or at the record.
	exists := func(file string) bool { return has(now.Log.Path(file)) || has(path.Join(path.Dir(now.Path), file)) }
	gone := baseNames(old, func(file string) bool { return !exists(file) })
	present := baseNames(now, exists)
	for _, m := range filePath().FindAllStringIndex(r.File.Text, -1) {
		start, end := m[0], m[1]
		folder, name := path.Split(r.File.Text[start:end])
		if gone[name] && present[name] {
			spans = append(spans, source.Span{Start: start, End: start + len(folder)})
		}
	}
	return spans
}

// baseNames returns the last element of each path in a record that passes a test.
func baseNames(r *records.Record, keep func(file string) bool) map[string]bool {
	names := map[string]bool{}
	for _, file := range filePath().FindAllString(r.File.Text, -1) {
		if keep(file) {
			names[path.Base(file)] = true
		}
	}
	return names
}
