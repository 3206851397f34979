package records

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/records/source"
)

// addLogSubmodules adds the files of this project's logs that are kept in a
// submodule, which git lists like a file. Any other is a project of its own.
func (s *Source) addLogSubmodules(ctx context.Context) {
	var submodules, named []string
	if s.Has(".gitmodules") {
		submodules = git.Submodules(ctx, s.Root)
		d := newDiscovery(*s)
		d.readHints()
		named = d.hints
	}
	for _, file := range s.Files {
		if path.Ext(file) == "" && naming.IsLinkedLog(path.Base(file)) && !slices.Contains(submodules, file) {
			submodules = append(submodules, file) // it may be a nested repository
		}
	}
	for _, submodule := range submodules {
		if fs.ValidPath(submodule) && s.Has(submodule) {
			s.addLogsIn(submodule, named)
		}
	}
}

// addLogsIn adds the logs of one submodule: the folders that settings name there, and those named like a log.
func (s *Source) addLogsIn(submodule string, named []string) {
	named = slices.DeleteFunc(slices.Clone(named), func(dir string) bool { return !tree.Within(dir, submodule) })
	var likely []string
	isLog := naming.IsLinkedLog(path.Base(submodule))
	if isLog {
		likely = []string{submodule}
	} else if naming.HoldsDocs(path.Base(submodule)) {
		likely = []string{submodule + "/adr", submodule + "/adrs", submodule + "/decisions"}
	}

	if s.lacks(submodule) && (isLog || len(named) > 0) {
		const format = "the records in submodule %s were not checked, since it is not checked out; " +
			"run git submodule update --init"
		s.Gaps = append(s.Gaps, source.Skip{Path: submodule, Reason: fmt.Sprintf(format, submodule)})
		return
	}
	for _, dir := range slices.Concat(named, likely) {
		if !s.isFolder(submodule) || !s.isFolder(dir) {
			continue
		}
		inner := Source{Listing: tree.Walk(s.Root, dir)}
		if slices.Contains(named, dir) || inner.holdsRecords(dir) {
			s.Files = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Files, inner.Files))))
		}
	}
}

// lacks reports whether a submodule is an empty folder, as git leaves one that it has not checked out.
func (s *Source) lacks(submodule string) bool {
	entries, err := os.ReadDir(filepath.Join(s.Root, submodule))
	return err == nil && len(entries) == 0
}

// isFolder follows no link.
func (s *Source) isFolder(name string) bool {
	info, err := os.Lstat(filepath.Join(s.Root, name))
	return err == nil && info.IsDir()
}
