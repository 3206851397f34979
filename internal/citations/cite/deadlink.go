package cite

// This file judges the paths that lead nowhere.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
)

// A DeadLink is a path to a record that is not there.
type DeadLink struct {
	scan.Path
	Record *records.Record // the one with that file name, or else that title, or else that number; may be nil
	Repair string          // what to write instead, if the record has only moved and that is certain
}

// HiddenBy returns the name of the sign that lets a path lead nowhere, or "".
// Only its page's age excuses a link, or a path whose record is still there.
// Nothing excuses a link that can be repaired.
func (f *File) HiddenBy(dead DeadLink) string {
	c := f.MentionAt(dead.Path)
	isFound := dead.Repair != "" || withSlug(f.Logs, dead.Name) != nil
	isMeant := isFound || (dead.Linked && !isPlaceholder(dead.Text))
	if (dead.Linked && dead.Repair != "") || (isMeant && !c.Historical()) {
		return ""
	}
	return c.HiddenBy(DeadPath)
}

// meansRecord reports whether a path that leads nowhere was meant for one of our records.
func (r *Resolver) meansRecord(p localPath) bool {
	hasExtension := tree.IsProse(p.target) || path.Ext(p.target) == ".toml"
	if !hasExtension && !p.isRelativeLink() {
		return false // a site's route, or a record's name cut short
	}
	leavesRepository := p.isRelativeLink() && strings.HasPrefix(p.fromPage(), "../")
	mayHaveMoved := func(record *records.Record) bool { // a namesake in a nested project has not
		return p.Linked || tree.Within(p.from.Path, record.Log.Root) || r.repair(p, record) != ""
	}
	if slices.ContainsFunc(r.sameName(p.target), mayHaveMoved) {
		return !leavesRepository || !r.entersSibling(p) // the record has moved
	}
	if leavesRepository {
		return false
	}
	return slices.ContainsFunc(r.repo.Logs, func(log *records.Log) bool { return r.fitsLog(p, log) })
}

// entersSibling reports whether a link that leaves the repository goes into another checkout, as
// ../../../shop-web/docs/adr/0007-x.md does. Otherwise it may only have a ".." too many.
func (r *Resolver) entersSibling(p localPath) bool {
	top, rest, _ := strings.Cut(strings.TrimLeft(p.fromPage(), "./"), "/")
	return r.repo.Has(rest) && strings.Contains(rest, "/") && len(tree.Below(r.repo.Files, top)) == 0
}

// withSlug returns the one record with the title in a name, or nil. A title outlasts a renumbering.
func withSlug(logs []*records.Log, name records.Name) *records.Record {
	if name.Slug == "" {
		return nil
	}
	var titled []*records.Record
	for _, log := range logs {
		for _, record := range log.Records {
			if strings.EqualFold(record.Slug, name.Slug) {
				titled = append(titled, record)
			}
		}
	}
	if len(titled) != 1 {
		return nil
	}
	return titled[0]
}

// fitsLog reports whether a path is named like a log's records, and points to where they are.
func (r *Resolver) fitsLog(p localPath, log *records.Log) bool {
	if len(log.Records) == 0 {
		return false
	}
	latest := log.Records[len(log.Records)-1]
	numbered := p.Name.Number != ""
	logIsNumbered := latest.Number != ""
	if numbered != logIsNumbered {
		return false
	}

	folder := path.Dir(p.target)
	namesLogFolder := strings.Contains("/"+folder+"/", "/"+path.Base(log.Dir)+"/")
	hasOurID := p.Name.Marked && log.Uses(p.Name.Ref)
	isBareName := !strings.Contains(p.target, "/")
	switch {
	case p.Linked: // [x](../adr/0007-cache.md)
		return hasOurID || namesLogFolder || tree.Within(p.fromPage(), log.Dir)

	case isBareName && log.Dir != ".": // ADR-0007-cache.md
		return hasOurID && latest.Marked && p.Name.Slug != ""

	case tree.Within(p.target, log.Dir): // docs/adr/api/0007-cache.md
		// A folder that has no files belongs to a layout that is only imagined.
		return namesLogFolder && len(tree.Below(r.repo.Files, folder)) > 0

	default: // ../docs/adr/0007-cache.md, from the root of a nested project
		dirInProject := strings.TrimPrefix(log.Dir, log.Root+"/")
		return namesLogFolder && strings.HasPrefix(strings.TrimLeft(p.target, "./"), dirInProject)
	}
}

// deadLink finds the record that a dead path may have meant.
func (r *Resolver) deadLink(p localPath) DeadLink {
	dead := DeadLink{Path: p.Path}
	if moved := r.sameName(p.target); len(moved) > 0 {
		dead.Record = moved[0]
		repairs := 0
		for _, record := range moved {
			if repair := r.repair(p, record); repair != "" {
				dead.Record = record
				dead.Repair = repair
				repairs++
			}
		}
		if repairs > 1 {
			dead.Record = moved[0]
			dead.Repair = ""
		}
		return dead
	}
	if dead.Record = withSlug(p.from.Logs, p.Name); dead.Record != nil {
		return dead
	}
	var sameNumber []*records.Record
	for _, log := range p.from.Logs {
		if len(p.from.Logs) == 1 || p.isIn(log) || tree.Within(p.fromPage(), log.Dir) {
			sameNumber = append(sameNumber, log.Find(p.Name.Ref)...)
		}
	}
	if len(sameNumber) == 1 {
		dead.Record = sameNumber[0]
	}
	return dead
}
