package drift

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/internal/policy/named"
	"github.com/adrvet/adrvet/records"
)

// lostPath returns the commit that removed the file or the folder that a name stands for, or nil.
func (c *code) lostPath(r *records.Record, name named.Name) (Loss, *history.Commit) {
	isBare := name.Kind == named.Path && !strings.Contains(path.Clean(name.Text), "/")
	if isBare || len(c.timeline.byBaseName[path.Base(name.Text)]) == 0 {
		return Loss{}, nil
	}
	anchors := name.Anchors(r)
	if slices.ContainsFunc(anchors, func(anchor string) bool { return c.exists(path.Join(anchor, name.Text)) }) {
		return Loss{}, nil
	}
	if name.Kind == named.Path {
		anchors = append(anchors, c.impliedAnchor(name.Text)...)
	}
	for _, anchor := range anchors {
		was := path.Join(anchor, name.Text)
		if commit := c.timeline.remover(was); commit != nil && !c.isRecord(was) {
			return Loss{Name: name, Was: was, Now: c.renamed(commit, was), Anchor: anchor}, commit
		}
	}
	return Loss{}, nil
}

// impliedAnchor returns the folder that a short path leaves out, as "store/disk.go" does of "internal/store/disk.go".
// There is none unless just one removed path ends so, and nothing does today.
func (c *code) impliedAnchor(short string) []string {
	var anchors []string
	for _, removed := range c.timeline.byBaseName[path.Base(short)] {
		if anchor, ok := strings.CutSuffix(removed, "/"+short); ok {
			anchors = append(anchors, anchor)
		}
	}
	endsSo := func(file string) bool { return strings.Contains(file+"/", "/"+short+"/") && !c.repo.Gone(file) }
	if len(anchors) != 1 || slices.ContainsFunc(c.repo.Files, endsSo) {
		return nil
	}
	return anchors
}

// exists reports whether a file or a folder is there today, or may be: git lists nothing below a link or a submodule.
func (c *code) exists(name string) bool {
	isThere := func(file string) bool { return !c.repo.Gone(file) }
	for above := name; above != "." && above != "/"; above = path.Dir(above) {
		if c.repo.Has(above) && isThere(above) {
			return true
		}
	}
	return slices.ContainsFunc(tree.Below(c.repo.Files, name), isThere)
}

// isRecord reports whether a path was that of a record, which is the links rule's to report.
func (c *code) isRecord(file string) bool {
	name, ok := records.ParseName(path.Base(file))
	inLog := slices.ContainsFunc(c.repo.Logs, func(log *records.Log) bool { return tree.Within(file, log.Dir) })
	return ok && tree.IsProse(file) && (name.Marked || inLog)
}

// renamed returns where a file or a folder that a commit took away is today, or "".
func (c *code) renamed(commit *history.Commit, was string) string {
	now := c.timeline.pathToday(commit, was)
	if now == was {
		now = c.timeline.folderToday(commit, was)
	}
	if now == "" || !c.exists(now) {
		return ""
	}
	return now
}
