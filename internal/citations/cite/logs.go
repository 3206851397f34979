package cite

// This file tells which of several logs an id means.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
)

// Meanings returns the records that the citation may mean, a family for each log.
// There are several only if nothing tells which log is meant.
func (c Citation) Meanings() [][]*records.Record {
	if c.meanings == nil && c.resolves() {
		return [][]*records.Record{c.Records}
	}
	return c.meanings
}

// chooseLog narrows a citation to one log, or else notes all that it may mean.
func (r *Resolver) chooseLog(c *Citation) {
	if family := r.paddedAlike(*c); family != nil && r.namedBefore(*c) == nil {
		c.Records, c.Outer = family, nil
		return
	}
	if c.resolves() && len(r.logsWith[c.Family()]) == 1 {
		return
	}
	named := r.namedBefore(*c)
	governed := len(c.File.Logs) == 1
	switch {
	case len(named) == 1:
		c.Records = named[0]
	case governed, !c.resolves():
		// The file's own log has the last word.
	case named != nil:
		c.mayMean(named)
	default:
		c.mayMean(c.likeliest(r.holders(r.logsWith[c.Family()], c.ID)))
	}
}

// paddedAlike returns the family in a log around the file, if the id has more zeros
// than the file's own log writes, and just as many as that one: ADR-0008 beside 008-cache.md.
func (r *Resolver) paddedAlike(c Citation) []*records.Record {
	digits := c.File.Text[c.Digits.Start:c.Digits.End]
	if digits[0] != '0' || len(c.File.Logs) != 1 {
		return nil
	}
	fitsID := func(own *records.Record) bool { return isSpeltLike(digits, own) }
	if slices.ContainsFunc(c.File.Logs[0].Records, fitsID) {
		return nil
	}
	around := keep(r.holders(r.logsWith[c.Family()], c.ID), func(record *records.Record) bool {
		return record.Digits == digits && tree.Within(c.File.Path, record.Log.Root)
	})
	if len(around) != 1 {
		return nil
	}
	return around[0]
}

func (c *Citation) mayMean(families [][]*records.Record) {
	c.meanings = families
	c.Records = slices.Concat(families...)
}

// keep returns the families whose first record passes a test.
func keep(families [][]*records.Record, passes func(*records.Record) bool) [][]*records.Record {
	var kept [][]*records.Record
	for _, family := range families {
		if passes(family[0]) {
			kept = append(kept, family)
		}
	}
	return kept
}

// likeliest returns the family that the file gives a path to or lies beside, or else all of them.
func (c Citation) likeliest(all [][]*records.Record) [][]*records.Record {
	hasPath := func(record *records.Record) bool {
		return record.Slug != "" && slices.ContainsFunc(c.File.paths, func(p scan.Path) bool {
			return p.Name.Number == record.Number && p.Name.Slug == record.Slug
		})
	}
	beside := nearest(c.File.Path, all)
	if beside != nil && c.File.lineFits(c.Start, beside[0].Log) {
		return [][]*records.Record{beside}
	}
	if given := keep(all, hasPath); beside == nil && given != nil {
		return given
	}
	return all
}

// nearest returns the family whose folder is the closest to a file, if one has the file below its parent:
// docs/billing/adr for docs/billing/design.md.
func nearest(file string, families [][]*records.Record) []*records.Record {
	var found []*records.Record
	deepest := "."
	for _, family := range families {
		parent := path.Dir(family[0].Log.Dir)
		switch {
		case !tree.Within(file, parent):
		case parent == deepest:
			found = nil
		case tree.Within(parent, deepest):
			found, deepest = family, parent
		}
	}
	return found
}

// lineFits reports whether a log has every id on a line. If it lacks one, the line speaks of another log.
func (f *File) lineFits(offset int, log *records.Log) bool {
	line := f.line(offset)
	first, _ := slices.BinarySearchFunc(f.ids, line.Start, func(id scan.ID, start int) int { return id.Start - start })
	for _, id := range f.ids[first:] {
		if id.Start >= line.End {
			break
		}
		if log.Lookup(id.Ref) == nil {
			return false
		}
	}
	return true
}

// shortestStem is how many letters of a folder's name are enough to name its log.
const shortestStem = 4

func stem(word string) string { return word[:min(len(word), shortestStem)] }

// indexFolders spares a citation from trying the word before it on every log.
func (r *Resolver) indexFolders() map[string][]*records.Log {
	byStem := map[string][]*records.Log{}
	for _, log := range r.repo.Logs {
		stems := map[string]bool{}
		for _, record := range log.Records {
			for _, word := range fold(path.Dir(record.Path)) {
				stems[stem(word)] = true
			}
		}
		for s := range stems {
			byStem[s] = append(byStem[s], log)
		}
	}
	return byStem
}

// namedBefore returns what a citation means in each log that the words before it name.
func (r *Resolver) namedBefore(c Citation) [][]*records.Record {
	const reach = 40
	before := wordsBefore(c.File.Before(c.Start, reach))
	if len(before) == 0 {
		return nil
	}
	logs := r.logsNamed()[stem(before[len(before)-1])]
	return keep(r.holders(logs, c.ID), func(record *records.Record) bool { return namesLogOf(before, record) })
}

// namesLogOf reports whether some words end with, or begin, the name of a folder above a record:
// "auth ADR-2" for authenticator/adr/0002-keys.md.
func namesLogOf(before words, record *records.Record) bool {
	last := before[len(before)-1]
	for folder := range strings.SplitSeq(path.Dir(record.Path), "/") {
		name := fold(folder)
		if len(name) == 0 || naming.IsLog(folder) || (len(name) == 1 && name.opensWith(plainFolders)) {
			continue
		}
		if before.endsIn(phrases{name}) || (len(last) >= shortestStem && strings.HasPrefix(name[0], last)) {
			return true
		}
	}
	return false
}

// wordsBefore folds the text before an id, less any possessive.
func wordsBefore(text string) words {
	before := fold(text)
	if n := len(before); n > 0 && before[n-1] == "s" {
		return before[:n-1]
	}
	return before
}
