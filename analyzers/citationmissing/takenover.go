package citationmissing

// This file finds the bare ids whose meaning a repository's first record changes.

import (
	"strings"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule"
	"github.com/adrvet/adrvet/rule/finding"
)

// A place tells one citation from another.
type place struct {
	file  *cite.File
	start int
}

func placeOf(c cite.Citation) place { return place{file: c.File, start: c.Start} }

// takenOver returns the upstream's record for each citation that meant one in the base, and now means the local log.
func takenOver(p *rule.Pass) map[place]*records.Record {
	history := suite.Scope(p).History() // the public API would list the base's whole tree to answer
	if len(p.Repo().Upstreams) == 0 || !history.Adds() {
		return nil
	}
	past, err := history.Before()
	if err != nil {
		return nil
	}
	var files []*cite.File
	var paths []string
	for _, f := range suite.Scope(p).Files {
		if past.BareUpstream(f.Path) != nil {
			files, paths = append(files, f), append(paths, f.Path)
		}
	}
	texts, _ := past.Texts(paths) // what cannot be read counts as new
	meant := map[place]*records.Record{}
	for _, f := range files {
		u := p.Repo().Upstream(past.BareUpstream(f.Path).Name.Text)
		if u == nil || texts[f.Path] == nil {
			continue
		}
		oldLines := linesOf(texts[f.Path])
		for _, c := range f.Citations {
			isBare := c.Upstream() == nil && !c.ByPath && c.Link == ""
			isOld := oldLines[strings.TrimSpace(f.Line(c.Pos().Line))] // a new line may well mean the new record
			if theirs := u.Log.Lookup(c.Ref); isBare && isOld && theirs != nil {
				meant[placeOf(c)] = theirs[0]
			}
		}
	}
	return meant
}

func linesOf(f *source.File) map[string]bool {
	lines := map[string]bool{}
	for line := range strings.Lines(f.Text) {
		lines[strings.TrimSpace(line)] = true
	}
	return lines
}

func reportTakenOver(p *rule.Pass, c cite.Citation, meant *records.Record) {
	hiddenBy, isError := c.WeighMissing(true)
	if suite.LeavesAlone(p, c, hiddenBy) {
		return
	}
	name := meant.Log.Upstream
	const format = `%s meant %s in the base, but a bare id now means this repository's own log; write "%s %[1]s"`
	found := p.Reportf(suite.ErrorIf(isError), c.Pos(), format, c.Text, meant, name).Until(c.File.Pos(c.End)).About(c.Text)

	isLaterInList := c.Start == c.Digits.Start // the 2 of "ADRs 1 and 2" takes the name of the 1
	if !isLaterInList && !edit.MayBeName(c.File.File, c.ID) {
		found.Fix = &finding.Fix{
			Message: "Name the upstream, " + name,
			File:    c.File.File.File,
			Edits:   []source.Edit{{Start: c.Start, End: c.Start, New: name + " "}},
		}
	}
}
