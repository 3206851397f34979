package author

import (
	"path/filepath"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/giturl"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// AddUpstream declares an upstream whose commit is in the cache. Its address is as the user typed it.
func (w *Writer) AddUpstream(u contract.Upstream) error {
	name := u.Name.Text
	if err := workspace.NeedContract(w.repo); err != nil {
		return err
	}
	if old := w.planned().Repo().Upstream(name); old != nil {
		file := w.shown(old.Name.Pos.Filename)
		return refusef("%s already has an upstream %s; adrvet sync --update moves its pin", file, name)
	}
	address := giturl.Public(u.Git)
	if address != u.Git {
		w.notef("the credentials were left out of %s; give them to git's credential helper", contract.FileName)
	}
	if giturl.IsFolder(address) && !filepath.IsAbs(address) {
		address = tree.Relative(w.repo.Root, w.ws.Abs(address))
	}
	if err := w.declareUpstream(name, edit.Map("git", address, "commit", u.Commit, "dir", u.Dir)); err != nil {
		return err
	}

	planned := w.planned()
	added := planned.Repo().Upstream(name)
	if added == nil {
		return refusef("an upstream in %s would not be read; add it to the log's own by hand", contract.FileName)
	}
	if added.Problem != nil {
		return refusef("%s\nGive the dir with --upstream-dir", added.Problem.Message)
	}
	w.sayf("Pinned upstream %s at %.12s, which has %s. Cite one as %s, and run adrvet check.",
		name, u.Commit, suggest.Count(len(added.Log.Records), "record"), added.Log.Records[0])
	return nil
}

// declareUpstream adds an entry to the settings of the whole repository, or else starts them at the root.
func (w *Writer) declareUpstream(name string, entry *node.Value) error {
	section, settings := edit.Map(), edit.Map()
	edit.Put(section, name, entry)
	edit.Put(settings, "upstream", section)

	file := contract.FileName
	for _, log := range w.planned().Repo().Logs {
		if log.Root == "." && log.Config.Path != "" {
			file = log.Config.Path
			break
		}
	}
	if !w.planned().Source().Has(file) {
		return w.plan.Create(file, []byte(edit.Render(settings)))
	}
	return w.configure(file, func(d *edit.Data) (source.Edit, error) {
		if others := d.Root.Get("upstream"); !others.Empty() {
			return d.Set(others, name, entry)
		}
		return d.Set(d.Root, "upstream", section)
	})
}

// noteBareIDs warns that a log's first record takes the bare ids from the only upstream.
func (w *Writer) noteBareIDs(log *records.Log) {
	if len(log.Records) == 0 && len(w.repo.Upstreams) == 1 {
		w.notef(`a bare ADR-N now means this log; adrvet check --fix writes "%s" before those in the base`,
			w.repo.Upstreams[0].Name.Text)
	}
}
