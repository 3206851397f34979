package edit

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/page"
	"github.com/adrvet/adrvet/internal/policy/frozentext"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
)

// Amends names the records that this one changes in part.
func (e *Record) Amends(older ...*records.Record) {
	e.relate("Amends", func(inProse bool) []string { return e.refs(older, inProse) })
}

// AmendsSection names one section of a record that this one replaces. It writes
// "ADR-N#section" and never a link, since the fragment of a link is not read as a section.
func (e *Record) AmendsSection(old *records.Record, section string) {
	if e.refs([]*records.Record{old}, false)[0] != old.ID {
		const format = "%s: the id %s would not mean %s alone here, so it cannot take a section"
		e.err = cmp.Or(e.err, fmt.Errorf(format, e.Path, old.ID, old.Path))
	}
	e.relate("Amends", func(bool) []string { return []string{old.ID + "#" + section} })
}

// AmendedBy names the records that change this one in part.
func (e *Record) AmendedBy(amenders ...*records.Record) {
	e.relate("Amended by", func(inProse bool) []string { return e.refs(amenders, inProse) })
}

// relate adds references to the field with a name, or adds that field.
func (e *Record) relate(name string, refs func(inProse bool) []string) {
	key := records.Key(name)
	switch field := e.Field(key); {
	case field != nil:
		e.extend(field, refs(field.Label))
	case e.format() == outline.TOML: // a comment, since a schema may refuse new keys
		e.appendText("# " + name + " " + strings.Join(refs(false), ", "))
	case e.inFrontmatter():
		e.SetKey(key, OneOrList(refs(false)...), "supersedes", "status")
	default:
		e.addField(name, strings.Join(refs(true), ", "))
	}
}

// AmendmentNote appends a dated section that says which record changed this one. The section and reason may be empty.
func (e *Record) AmendmentNote(date string, amender *records.Record, section, reason string) {
	part := "a part of this record"
	if section != "" {
		part = fmt.Sprintf("the section %q", section)
	}
	ref := e.refs([]*records.Record{amender}, true)[0]
	e.appendSection("Amendment ("+date+")", reason, fmt.Sprintf("See %s, which changes %s.", ref, part))
}

// LacksAmendedBy reports whether an edge amends a record outright, and that record does not tell of it.
func LacksAmendedBy(e *records.Edge) bool {
	if e.Field != records.Amends || !needsOtherSide(e) {
		return false
	}
	return !tellsOf(e.To, e.From, records.AmendedBy, records.SupersededBy)
}

// LacksAmends reports whether an edge names its record's amender outright, and that record does not tell of it.
func LacksAmends(e *records.Edge) bool {
	if e.Field != records.AmendedBy || !needsOtherSide(e) {
		return false
	}
	return !tellsOf(e.To, e.From, records.Amends, records.Supersedes, records.Extends)
}

// IsAnswered reports whether the record that an edge leads to names the edge's own record, in any words.
func IsAnswered(e *records.Edge) bool {
	return names(e.To.File.Text[e.To.Body.Start:e.To.Body.End], e.From)
}

// condition matches the words that put an amendment off: " if the trial succeeds", " (planned)", "?".
var condition = lazy.Regexp("^[*_`\"']*(?:" + `\s*\?|[,(\s—–-]+` +
	`(?i:if|once|when|unless|until|pending|maybe|perhaps|possibly|planned|proposed|not)\b)`)

// needsOtherSide reports whether an edge is an outright amendment between two v0 records.
// Under adr/v1 the newer record's side is all there is, since the older one is frozen.
func needsOtherSide(e *records.Edge) bool {
	if e.To == e.From || !Outright(e) || e.To.Unreadable {
		return false
	}
	return !e.From.Typed() && !e.To.Typed() && !condition().MatchString(afterMentions(e))
}

// tellsOf reports whether a record names another in one of some fields. It
// may also do so in words of its own, as in "## Amendment 2 (ADR-N)".
func tellsOf(r, other *records.Record, fields ...string) bool {
	if slices.ContainsFunc(r.Out(fields...), func(e *records.Edge) bool { return isSame(e.To, other) }) {
		return true
	}
	for line := range strings.Lines(r.File.Text[r.Body.Start:r.Body.End]) {
		if names(line, other) && frozentext.SpeaksOfSuccession(line) {
			return true
		}
	}
	return false
}

// names reports whether a text has a record's id, as in "ADR-0007" or "ADR 0007", or its file's name.
func names(text string, r *records.Record) bool {
	if !r.Shared && strings.Contains(text, path.Base(r.Path)) {
		return true
	}
	spaced := strings.Contains(text, "ADR "+r.Digits) && page.HasWord(text, r.Digits)
	return spaced || (strings.Contains(text, r.ID) && page.HasWord(text, r.ID))
}
