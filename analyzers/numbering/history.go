package numbering

import (
	"cmp"
	"path"
	"slices"

	"github.com/adrvet/adrvet/internal/history"
	"github.com/adrvet/adrvet/internal/markdown"
	"github.com/adrvet/adrvet/internal/rule"
	"github.com/adrvet/adrvet/records"
)

// checkHistory looks for other holders of the numbers that are new since the
// base. Most runs have none, and then cost two short git commands.
func checkHistory(p *rule.Pass) {
	h := p.History()
	// Few logs ask for history, so its absence is news only to those who name a base.
	if p.Options.Base != "" && h.Base().Commit == "" {
		p.Notef("numbering compared nothing with the base, since %s", h.Gap())
	}
	if !h.Adds() {
		return
	}
	before, errBefore := h.Before()
	tip, errTip := h.Tip()
	deleted, errDeleted := h.Deletions()
	if err := cmp.Or(errBefore, errTip, errDeleted); err != nil {
		p.Notef("numbering could not compare with the base: %v", err)
		return
	}
	for _, log := range p.Logs {
		for _, r := range log.Records {
			if old := before.Was(r); r.Number == "" || r.Unreadable || old != nil && old.Key() == r.Key() {
				continue
			}
			if other := holder(before, r); other != nil {
				p.Reportf(rule.ErrorIf(other.Status != records.Proposed), r.Pos(), "%s was the number of %s, which has been deleted; %s", r, other.Path, advice).About(r.ID)
			} else if other := holder(tip, r); other != nil {
				p.Errorf(r.Pos(), "%s is the number of both %s and %s, which is on %s; renumber this one", r, r.Path, other.Path, h.Base().Ref).About(r.ID)
			} else if i := slices.IndexFunc(deleted, func(d history.Deletion) bool { return reuses(p.Repo, r, d.Path) }); i >= 0 {
				p.Errorf(r.Pos(), "%s was the number of %s, which commit %s deleted; %s", r, deleted[i].Path, deleted[i].Commit, advice).About(r.ID)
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

// reuses reports whether r has the number of a deleted file, and is not that record restored.
func reuses(repo *records.Repo, r *records.Record, file string) bool {
	name, ok := records.ParseName(path.Base(file))
	if !ok || name.Ref != r.Ref || r.Log.Archive != nil { // with an archive, the numbers began again
		return false
	}
	beside := func(other *records.Record) bool { return path.Dir(other.Path) == path.Dir(file) }
	same := beside(r) && name.ID == r.ID || name.Key() == r.Key() && (path.Dir(file) == r.Log.Dir || slices.ContainsFunc(r.Log.Records, beside))
	return same && markdown.Slug(name.Slug) != markdown.Slug(r.Slug) && repo.Named(path.Base(file)) == nil
}
