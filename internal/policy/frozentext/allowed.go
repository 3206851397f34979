package frozentext

import (
	"path"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

var (
	aboutSuccession = lazy.Regexp(`(?i)super[sc]e|amend|replace[sd]|obsolete[sd]|refine[sd]|revise[sd]`)
	succession      = lazy.Regexp(`(?i)^\PL*(?:part(?:ial)?ly )?(?:amend|super[sc]e|replace[sd]|refine[sd]|revise[sd])`)
	// A note says that it is one, with a label, a date or the record behind it. "Updates go by mail" does not.
	note = lazy.Regexp(`(?i)^\PL*(?:note|warning|update[sd]?|addend\w*|errat\w*|amend\w*|deprecated|archived|previous status)[ \d]*(?:$|[^\pL\d ]|(?:on|by|in)\b)` +
		`|^.{0,40}(?:\d{4}-\d\d-\d\d|\b(?:amend(?:ed|ment)|super[sc]eded)\b)`)
)

// IsNote reports whether a line presents itself as a later note on the record.
func IsNote(line string) bool { return note().MatchString(line) }

// OpensWithSuccession reports whether a line begins like "Amended by".
func OpensWithSuccession(line string) bool { return succession().MatchString(line) }

// SpeaksOfSuccession reports whether text has a word for superseding or amending.
func SpeaksOfSuccession(text string) bool { return aboutSuccession().MatchString(text) }

var filePath = lazy.Regexp(`(?:[\w.-]+/)+[\w.-]*\.[A-Za-z]\w*`)

// MovedFolders returns the folder of each path in r, which is either version,
// that has followed its file: the old path is gone, and the new one exists.
func MovedFolders(src records.Source, old, now, r *records.Record) (spans []source.Span) {
	has := func(file string) bool { return src.Has(file) && !src.Gone(file) }
	names := func(version *records.Record, exists bool) map[string]bool {
		found := map[string]bool{}
		for _, file := range filePath().FindAllString(version.File.Text, -1) {
			if exists == (has(now.Log.Path(file)) || has(path.Join(path.Dir(now.Path), file))) {
				found[path.Base(file)] = true
			}
		}
		return found
	}
	gone, present := names(old, false), names(now, true)
	for _, m := range filePath().FindAllStringIndex(r.File.Text, -1) {
		if folder, name := path.Split(r.File.Text[m[0]:m[1]]); gone[name] && present[name] {
			spans = append(spans, source.Span{Start: m[0], End: m[0] + len(folder)})
		}
	}
	return spans
}
