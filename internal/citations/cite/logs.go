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
// The ids and paths are all those in its file.
func (r *Resolver) chooseLog(c *Citation, ids []scan.ID, paths []scan.Path) {
	var holders [][]*records.Record
	for _, log := range r.repo.Logs {
		if family := lookup(log, c.ID); len(family) > 0 {
			holders = append(holders, family)
		}
	}
	if len(holders) == 1 && c.resolves() {
		return
	}

	named := keep(holders, c.namesLogOf)
	governed := len(c.File.Logs) == 1
	switch {
	case len(named) == 1:
		c.Records = named[0]
	case governed, !c.resolves():
		// The file's own log has the last word.
	case named != nil:
		c.mayMean(named)
	default:
		c.mayMean(c.likeliest(holders, ids, paths))
	}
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
func (c Citation) likeliest(all [][]*records.Record, ids []scan.ID, paths []scan.Path) [][]*records.Record {
	hasPath := func(record *records.Record) bool {
		return record.Slug != "" && slices.ContainsFunc(paths, func(p scan.Path) bool {
			return p.Name.Number == record.Number && p.Name.Slug == record.Slug
		})
	}
	beside := nearest(c.File.Path, all)
	if beside != nil && c.File.lineFits(c.Start, ids, beside[0].Log) {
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
func (f *File) lineFits(offset int, ids []scan.ID, log *records.Log) bool {
	line := f.line(offset)
	first, _ := slices.BinarySearchFunc(ids, line.Start, func(id scan.ID, start int) int { return id.Start - start })
	for _, id := range ids[first:] {
		if id.Start >= line.End {
			break
		}
		if log.Lookup(id.Ref) == nil {
			return false
		}
	}
	return true
}

// namesLogOf reports whether the word before the id is, or begins, the name of a folder above a record:
// "auth ADR-2" for authenticator/adr/0002-keys.md.
func (c Citation) namesLogOf(record *records.Record) bool {
	const reach, shortestStem = 40, 4
	before := strings.TrimSuffix(string(fold(c.File.Before(c.Start, reach))), " s ") // a possessive
	fields := strings.Fields(before)
	if len(fields) == 0 {
		return false
	}
	word := fields[len(fields)-1]
	for folder := range strings.SplitSeq(path.Dir(record.Path), "/") {
		name := fold(folder)
		isName := name != " " && strings.HasSuffix(" "+strings.Join(fields, " ")+" ", string(name))
		isStem := len(word) >= shortestStem && strings.HasPrefix(string(name), " "+word)
		if (isName || isStem) && !name.is("plain folders") && !naming.IsLog(folder) {
			return true
		}
	}
	return false
}
