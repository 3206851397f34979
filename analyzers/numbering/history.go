package numbering

import (
	"cmp"
	"path"
	"slices"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/rule"
)

// checkHistory looks for other holders of the numbers that are new since the
// base. Most runs have none, and then cost two short git commands.
func checkHistory(p *rule.Pass) {
	if len(p.Logs()) == 0 {
		return
	}
	h := suite.Scope(p).History() // the public API has the base, and not the branch's tip or each commit
	// Few logs ask for history, so its absence is news only to those who name a base.
	if h.Base().Asked != "" && h.Gap() != "" {
		suite.Unseenf(p, p.Logs()[0].SettingsPos(), "numbering compared nothing with earlier commits, since %s", h.Gap())
	}
	if !h.Adds() {
		return
	}
	before, errBefore := h.Before()
	tip, errTip := h.Tip()
	deleted, errDeleted := h.Deletions()
	if err := cmp.Or(errBefore, errTip, errDeleted); err != nil {
		if h.Base().Asked == "" {
			p.Notef("numbering could not compare with the base: %v", err)
		} else {
			suite.Unseenf(p, p.Logs()[0].SettingsPos(), "numbering could not compare with the base: %v", err)
		}
		return
	}
	for _, log := range p.Logs() {
		for _, r := range log.Records {
			old := before.Was(r)
			keptItsNumber := old != nil && old.Key() == r.Key()
			mayShare := log.Config.SharedNumbers && !r.Typed()
			if r.Number == "" || r.Unreadable || keptItsNumber || mayShare {
				continue
			}
			if other := holder(before, r); other != nil {
				severity := suite.ErrorIf(other.Status != records.Proposed)
				p.Reportf(severity, r.Pos(), "%s was the number of %s, which has been deleted; %s",
					r, other.Path, advice).About(r.ID)
			} else if other := rival(p.Repo(), before, tip, r); other != nil {
				p.Errorf(r.Pos(), "%s is the number of both %s and %s, which is on %s; renumber this one",
					r, r.Path, other.Path, h.Base().Ref).About(r.ID)
			} else if d := reused(r, deleted); d != nil {
				// Where file names hold only a number, it may be the same record, restored.
				severity := suite.ErrorIf(d.Path != r.Path)
				p.Reportf(severity, r.Pos(), "%s was the number of %s, which commit %s deleted; %s",
					r, d.Path, d.Commit, advice).About(r.ID)
			}
		}
	}
}

const advice = "old citations would change their meaning, so take an unused number"

// holder returns the record that had r's number in a commit, and is not in the work tree.
func holder(past *history.Past, r *records.Record) *records.Record {
	for _, other := range past.Log(r.Log).Lookup(r.Ref) {
		if other.Key() == r.Key() && past.Now(other) == nil {
			return other
		}
	}
	return nil
}

// rival returns a record with r's number that the base branch has gained. However
// alike the two are, as from one template, a merge keeps both files.
func rival(today *records.Repo, before, tip *history.Past, r *records.Record) *records.Record {
	for _, other := range tip.Log(r.Log).Lookup(r.Ref) {
		name := path.Base(other.Path)
		if other.Key() == r.Key() && before.Named(name) == nil && today.Named(name) == nil {
			return other
		}
	}
	return nil
}

// reused returns the deletion of another record with r's number, or nil.
func reused(r *records.Record, deleted []history.Deletion) (found *history.Deletion) {
	if r.Log.Archive != nil { // the numbers began again
		return nil
	}
	for i, d := range deleted {
		name, ok := records.ParseName(path.Base(d.Path))
		if !ok || !samePlace(r, name, path.Dir(d.Path)) {
			continue
		}
		namesake := func(other *records.Record) bool {
			return name.Slug != "" && outline.Slug(other.Slug) == outline.Slug(name.Slug)
		}
		if namesake(r) {
			return nil // r is that record, restored
		}
		renumbered := slices.ContainsFunc(r.Log.Records, namesake)
		if found == nil && !renumbered {
			found = &deleted[i]
		}
	}
	return found
}

// samePlace reports whether a file in dir had r's number, in r's log.
func samePlace(r *records.Record, name records.Name, dir string) bool {
	beside := func(other *records.Record) bool { return path.Dir(other.Path) == dir }
	switch {
	case name.Ref != r.Ref:
		return false
	case beside(r) && name.ID == r.ID:
		return true
	}
	return name.Key() == r.Key() && (dir == r.Log.Dir || slices.ContainsFunc(r.Log.Records, beside))
}
