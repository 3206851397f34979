// Package drift finds the names that a record uses and the code has lost.
//
// That a name is missing today proves little: records name examples, plans and
// other projects' code. So a name counts only if history shows that the code had
// it, and lost it after the record spoke of it, with no sign that anyone noticed.
package drift

import (
	"context"
	"errors"
	"slices"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/internal/policy/named"
	"github.com/adrvet/adrvet/records"
)

// A Drift is what one commit took from the code that one record names.
type Drift struct {
	Record *records.Record
	Commit *history.Commit
	Losses []Loss // in the record's order; a name that stands twice is here twice
}

// A Loss is one place where a record names what is gone.
type Loss struct {
	named.Name
	Was    string // the file that declared an identifier; or a path, from the root
	Now    string // where a renamed path is today, from the root; else ""
	Anchor string // the folder from which the record's path starts
}

// A Result is what a look at some commits found.
type Result struct {
	Drifts  []Drift
	Commits int // how many were read
}

// Find returns the drift of some records over a range of commits.
func Find(
	ctx context.Context, repo *records.Repo, h *history.History, list []*records.Record, commits history.Range,
) (Result, error) {
	declarations := newDeclarations(list)
	read, err := h.Commits(commits, declarations.visit)
	if err != nil {
		return Result{}, err
	}
	gone, err := declarations.gone(ctx, repo)
	if err != nil {
		return Result{}, err
	}
	code := &code{repo: repo, timeline: newTimeline(read), identifiers: gone}
	var suspects []Drift
	for _, r := range list {
		suspects = append(suspects, code.lostBy(r)...)
	}
	if len(suspects) == 0 {
		return Result{Commits: len(read)}, nil
	}
	drifts, err := confirm(h, code.timeline, suspects)
	return Result{Drifts: drifts, Commits: len(read)}, err
}

// code is what the repository has today, and what it has lost.
type code struct {
	repo        *records.Repo
	timeline    *timeline
	identifiers map[string]removal
}

// lostBy returns the names that a record relies on and the code has lost, by the commit that removed them.
func (c *code) lostBy(r *records.Record) []Drift {
	if !c.mayHaveLost(r) {
		return nil
	}
	names := named.In(r)
	page := named.PageOf(r)
	var drifts []Drift
	for _, name := range names {
		loss, commit := c.lost(r, name)
		if commit == nil || page.IsAside(name) || tellsOfRemoval(page, names, name) {
			continue
		}
		i := slices.IndexFunc(drifts, func(d Drift) bool { return d.Commit == commit })
		if i < 0 {
			i = len(drifts)
			drifts = append(drifts, Drift{Record: r, Commit: commit})
		}
		drifts[i].Losses = append(drifts[i].Losses, loss)
	}
	return drifts
}

// mayHaveLost spares most records a close reading, since most branches remove nothing that they name.
func (c *code) mayHaveLost(r *records.Record) bool {
	if len(c.identifiers) == 0 && len(c.timeline.removedWords) == 0 {
		return false
	}
	text := r.File.Text[r.Body.Start:r.Body.End]
	for start, end := range named.Words(text) {
		word := text[start:end]
		_, isLost := c.identifiers[word]
		if isLost || c.timeline.removedWords[word] {
			return true
		}
	}
	return false
}

// lost returns the commit that removed what a name stands for, or nil.
func (c *code) lost(r *records.Record, name named.Name) (Loss, *history.Commit) {
	if name.Kind != named.Identifier {
		return c.lostPath(r, name)
	}
	removed := c.identifiers[name.Text]
	return Loss{Name: name, Was: removed.path}, removed.commit
}

// confirm returns what is left of the suspects once git has been asked about each.
func confirm(h *history.History, t *timeline, suspects []Drift) (drifts []Drift, err error) {
	ignored, err := ignoredPaths(h, suspects)
	if err != nil {
		return nil, err
	}
	objects := h.Objects()
	defer func() { err = errors.Join(err, objects.Close()) }()

	for _, d := range suspects {
		oldPath := t.pathBefore(d.Commit, d.Record.Path)
		if oldPath == "" {
			continue // the record came later
		}
		then := objects.File(d.Commit.Parent(), oldPath, disk.MaxRecord)
		if then == nil || t.edits(d.Commit, then.Path) || amendedSince(d, then, t) {
			continue
		}
		page := named.PageOf(d.Record)
		oldText := squeeze(then.Text)
		d.Losses = slices.DeleteFunc(d.Losses, func(loss Loss) bool {
			isIgnored := loss.Kind != named.Identifier && (ignored[loss.Was] || ignored[loss.Was+"/"])
			return isIgnored || !hasLine(oldText, page.Line(loss.Name))
		})
		if len(d.Losses) == 0 {
			continue
		}
		message, err := h.Message(d.Commit)
		if err != nil {
			return nil, err
		}
		if !cites(message, d.Record) {
			drifts = append(drifts, d)
		}
	}
	return drifts, nil
}

// ignoredPaths returns the lost paths that git ignores. They may well exist, as build output or local settings.
func ignoredPaths(h *history.History, suspects []Drift) (map[string]bool, error) {
	var paths []string
	for _, d := range suspects {
		for _, loss := range d.Losses {
			if loss.Kind != named.Identifier {
				paths = append(paths, loss.Was, loss.Was+"/")
			}
		}
	}
	if len(paths) == 0 {
		return nil, nil
	}
	return h.Ignored(paths)
}
