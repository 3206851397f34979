package author

// This file finds the places that name a record which is being renumbered.

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// mayMention returns the project's own files that may name the record, sorted.
func (n *renumbering) mayMention() ([]*scan.File, error) {
	names, err := n.mentioning(n.snap, n.record.Number, n.stem, edit.Link(".", n.stem), n.old)
	if err != nil {
		return nil, err
	}
	var files []*scan.File
	for _, name := range names {
		text := n.readToEdit(name)
		if text == nil {
			continue
		}
		file := scan.New(text)
		file.Prose = file.Prose || n.repo.At(name) != nil // the strings of a TOML record are not keys
		files = append(files, file)
	}
	return files, nil
}

// mentions is what to do in one file, by the offset of each number. The first word on a number stands.
type mentions struct {
	*renumbering
	file    *scan.File
	edits   map[int]source.Edit
	left    map[int]string // why each was left alone
	settled map[int]bool
}

func (n *renumbering) mentionsIn(file *scan.File) *mentions {
	m := &mentions{
		renumbering: n,
		file:        file,
		edits:       map[int]source.Edit{},
		left:        map[int]string{},
		settled:     map[int]bool{},
	}
	cited := n.snap.Mentions(file, n.record)

	// From the surest down.
	if from := n.repo.At(file.Path); from != nil && from.Number == n.record.Number {
		for _, digits := range edit.OwnNumbers(from) {
			m.decide(digits, from)
		}
	}
	m.findLifts()
	m.findLinks()
	for _, c := range cited {
		if c.ByPath && slices.Contains(c.Records, n.record) {
			m.takePath(c.Span, c.Records)
		}
	}
	m.findStems()
	for _, c := range cited {
		if !c.ByPath {
			m.takeID(c)
		}
	}
	m.findRelations()
	m.findBare()
	return m
}

func (m *mentions) sortedEdits() []source.Edit {
	return slices.SortedFunc(maps.Values(m.edits), func(a, b source.Edit) int { return a.Start - b.Start })
}

// decide settles the digits that mean a record, which is nil if that is not known.
func (m *mentions) decide(digits source.Span, meant *records.Record) {
	switch {
	case meant == nil:
		m.leave(digits.Start, "history cannot tell which record this means")
	case meant == m.record && m.file.Role.Has(tree.Generated) && !m.snap.InLog(m.file.Path):
		m.leave(digits.Start, "the file is generated")
	case meant == m.record && !m.settled[digits.Start]:
		change := source.Edit{Start: digits.Start, End: digits.End, New: m.spell(digits)}
		if letter := letterOf(meant); strings.HasPrefix(m.file.Text[digits.End:], letter) {
			change.End += len(letter)
		}
		m.edits[digits.Start] = change
	}
	m.settled[digits.Start] = true
}

func (m *mentions) leave(at int, why string) {
	if !m.settled[at] {
		m.left[at] = why
	}
	m.settled[at] = true
}

// spell returns the new number in the manner of some old digits.
func (m *mentions) spell(digits source.Span) string {
	return edit.Digits(m.file.Text[digits.Start:digits.End], m.record.Digits, m.digits)
}

// whose returns which of some records with one number is meant at an offset, or nil.
func (m *mentions) whose(at int, candidates []*records.Record) *records.Record {
	if len(candidates) == 1 {
		return candidates[0]
	}
	if from := m.repo.At(m.file.Path); slices.Contains(candidates, from) {
		isHere := func(r edit.Relation) bool { return r.Digits.Start == at }
		if !slices.ContainsFunc(edit.Relations(from, from.Number), isHere) {
			return from
		}
		// No record supersedes itself.
		return m.whose(at, slices.DeleteFunc(slices.Clone(candidates), func(r *records.Record) bool { return r == from }))
	}
	if m.history == nil {
		return nil
	}
	return m.history.Whose(m.file.Path, m.file.Pos(at).Line)
}

// takeID takes an id such as ADR-7, if it means the record and can be changed safely.
func (m *mentions) takeID(c cite.Mention) {
	candidates := m.candidates(c)
	if m.settled[c.Digits.Start] || !slices.Contains(candidates, m.record) {
		return
	}
	inOtherLog := func(r *records.Record) bool { return r.Log != m.record.Log }
	if slices.ContainsFunc(candidates, inOtherLog) {
		m.leave(c.Digits.Start, "this may mean a record of another log")
		return
	}
	meant := m.whose(c.Digits.Start, candidates)
	_, isSafe := edit.Recite(m.file, c.ID, m.spell(c.Digits))
	switch {
	case meant != m.record:
		m.decide(c.Digits, meant)
	case c.MayBeMadeUp:
		m.leave(c.Digits.Start, "this may be an example, or a test's data")
	case edit.TellsOfRenumbering(m.file, c.ID):
		m.leave(c.Digits.Start, "this may give the old number on purpose")
	case !isSafe && !m.isRelation(c.Digits):
		m.leave(c.Digits.Start, "this is part of a name, a range or a list")
	case m.isTakenElsewhere(c):
		m.leave(c.Digits.Start, "the new number would also mean a record of another log here")
	default:
		m.decide(c.Digits, meant)
	}
}

// candidates returns the records that have just an id's number and letter, or else the only one of its family.
func (m *mentions) candidates(c cite.Mention) []*records.Record {
	letter := m.file.Text[c.Digits.End:c.End]
	exact := slices.DeleteFunc(slices.Clone(c.Records), func(r *records.Record) bool {
		return r.Number != c.Number || letterOf(r) != letter
	})
	if len(exact) == 0 && len(c.Records) == 1 {
		return c.Records
	}
	return exact
}

// isTakenElsewhere reports whether another log that governs the file has the new number.
func (m *mentions) isTakenElsewhere(c cite.Mention) bool {
	ref := c.Ref
	ref.Number = records.Number(m.digits)
	return c.Link == "" && slices.ContainsFunc(c.File.Logs, func(log *records.Log) bool { return log.Lookup(ref) != nil })
}

func (m *mentions) relations() []edit.Relation {
	from := m.repo.At(m.file.Path)
	if from == nil || from.Log != m.record.Log {
		return nil
	}
	return edit.Relations(from, m.record.Number)
}

func (m *mentions) isRelation(digits source.Span) bool {
	return slices.ContainsFunc(m.relations(), func(r edit.Relation) bool { return r.Digits == digits })
}

// findRelations takes the bare numbers by which another record names this one.
func (m *mentions) findRelations() {
	for _, relation := range m.relations() {
		candidates := m.record.Log.Find(relation.Ref)
		isPlain := !scan.IsWord(m.file.Text, relation.Digits.Start-1) && !m.leadsElsewhere(relation.Digits)
		if isPlain && slices.Contains(candidates, m.record) {
			m.decide(relation.Digits, m.whose(relation.Digits.Start, candidates))
		}
	}
}

// findLifts takes the id of each lift line, which would pass for an example, since it is fenced.
func (m *mentions) findLifts() {
	set := m.snap.Constraints()
	for _, c := range set.Of(m.repo.At(m.file.Path)) {
		liftsFromItsLog := c.Verb == constraint.Lift && c.Lifts.Upstream == "" && c.Record.Log == m.record.Log
		if !liftsFromItsLog || c.Lifts.Ref.Number != m.record.Number {
			continue
		}
		candidates := m.record.Log.Find(c.Lifts.Ref)
		if lifted := set.Lifted(c); len(lifted) == 1 {
			candidates = []*records.Record{lifted[0].Record} // the one that has the line
		}
		end := c.Pos.Offset + strings.Index(c.Text, c.Lifts.ID) + len(strings.TrimRightFunc(c.Lifts.ID, unicode.IsLetter))
		start := len(strings.TrimRight(m.file.Text[:end], "0123456789."))
		m.decide(source.Span{Start: start, End: end}, m.whose(start, candidates))
	}
}

// findBare lists the padded numbers that stand alone after an id, as the 0029 of "ADR-0002, 0029" does.
func (m *mentions) findBare() {
	const shortest = 3
	isPadded := len(m.old) >= shortest && m.old[0] == '0'
	if !isPadded || !m.file.Prose || slices.Contains(m.record.Log.Pages, m.file.Path) {
		return
	}
	scan.Occurrences(m.file.Text, m.old, func(at int) {
		before := m.file.Before(at, longestURL)
		standsAlone := strings.HasSuffix(before, " ") && !longerName().MatchString(m.file.After(at+len(m.old), 2))
		if standsAlone && strings.Contains(before, "ADR") {
			m.leave(at, "this bare number may mean the record")
		}
	})
}

// The rest of a link, or of a file's name, after a number: ". Use a cache](", "-cache.md".
var restOfLink = lazy.Regexp(`^(?:[^\[\]\n]*\]\(|[-_][\w-]+\.\w|\.(?:md|rst|adoc))`)

// leadsElsewhere reports whether a number is in a link or a path. Those to the record have been taken already.
func (m *mentions) leadsElsewhere(digits source.Span) bool {
	const reach = 200
	return restOfLink().MatchString(m.file.After(digits.End, reach))
}
