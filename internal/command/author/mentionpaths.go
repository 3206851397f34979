package author

// This file finds the links and paths to a record which is being renumbered.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// findLinks takes the relative links to the record, in any markup.
func (m *mentions) findLinks() {
	if !tree.IsProse(m.file.Path) {
		return
	}
	for _, link := range edit.Relink(m.file.File, m.record.Path, m.newPath(m.record.Path)) {
		m.takePath(source.Span{Start: link.Start, End: link.End}, []*records.Record{m.record})
	}
}

// takePath takes the number in a path to one of some records.
func (m *mentions) takePath(written source.Span, candidates []*records.Record) {
	text := "/" + m.file.Text[written.Start:written.End]
	for _, lead := range []string{m.lead, strings.ReplaceAll(m.lead, " ", "%20")} {
		slash := strings.LastIndex(text, "/"+lead+m.old)
		if slash < 0 {
			continue
		}
		start := written.Start + slash + len(lead)
		m.takeName(start, m.whose(start, candidates))
		return
	}
}

// takeName takes the digits of a file's name, and those in the text of a link that leads to it.
func (m *mentions) takeName(digits int, meant *records.Record) {
	m.decide(source.Span{Start: digits, End: digits + len(m.record.Digits)}, meant)
	if label, ok := edit.LabelNumber(m.file.File, digits, m.record.Number); ok {
		m.decide(label, meant)
	}
}

// findStems takes the record's name wherever else it stands, as in "[[0007-cache]]" or a site's settings.
func (m *mentions) findStems() {
	scan.Occurrences(m.file.Text, m.old, func(digits int) {
		at := digits - len(m.lead)
		end := at + len(m.stem)
		if at < 0 || end > len(m.file.Text) || !strings.EqualFold(m.file.Text[at:end], m.stem) { // "ADR-" for "adr-"
			return
		}
		isFileName := strings.HasPrefix(m.file.Text[end:], path.Ext(m.record.Path))
		if (m.record.Slug == "" && !isFileName) || !m.isWholeName(at, end) {
			return
		}
		before := m.file.Before(at, longestURL)
		switch {
		case pinnedURL().MatchString(before):
			m.settled[digits] = true
		case openURL().MatchString(before):
			m.leave(digits, "this URL may lead to another project, or to a site that is not rebuilt yet")
		case m.record.Slug == "" || m.hasNamesake():
			m.leave(digits, "this path may mean another file")
		default:
			m.takeName(digits, m.record)
		}
	})
}

var (
	openURL = lazy.Regexp(`://[^\s)>\]]*$`)

	// What makes a record's name part of another: "0007-cache-sizes", "0007-cache.png", "0007-cache/a.png".
	longerName  = lazy.Regexp(`^(?:[-_]*[\pL\d]|\.\w)`)
	inOwnFolder = lazy.Regexp(`^/[\w.-]*\w`)
	builtPage   = lazy.Regexp(`^\.html?\b`)
)

// isWholeName reports whether the stem at a place is the record's, and no part of a longer name.
func (m *mentions) isWholeName(start, end int) bool {
	const reach = 40
	after := m.file.After(end, reach)
	before := m.file.Before(start, 1)
	switch {
	case scan.IsWord(before, 0) || before == "-":
		return false
	case m.numbered != m.record.Path:
		return !longerName().MatchString(after)
	case strings.HasPrefix(after, path.Ext(m.record.Path)) || builtPage().MatchString(after):
		return true
	}
	return !longerName().MatchString(after) && !inOwnFolder().MatchString(after)
}

// hasNamesake reports whether another record or page has the record's name, in another folder or in an upstream.
func (n *renumbering) hasNamesake() bool {
	name := "/" + strings.TrimPrefix(n.record.Path, path.Dir(n.numbered)+"/")
	isNamesake := func(file string) bool { return file != n.record.Path && strings.HasSuffix("/"+file, name) }
	for file := range n.snap.Sketch().Names() {
		if isNamesake(file) {
			return true
		}
	}
	return slices.ContainsFunc(n.repo.Files, isNamesake)
}
