// Package tree finds a repository's root, lists its files and tells from a
// path what a file is for.
package tree

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/records/source"
)

// List asks git for the files below root. Without git, or in a folder that git
// ignores, it walks the tree and reads .gitignore files itself.
// Each named folder that would have no files is walked too.
func List(ctx context.Context, root string, named ...string) source.Listing {
	var l source.Listing
	if InRepository(root) {
		l = listWithGit(ctx, root)
	}
	if len(l.Files) == 0 && ctx.Err() == nil {
		gaps := l.Gaps
		l = Walk(root, ".")
		l.Gaps = gaps
	}
	for _, dir := range named {
		listed := len(Below(l.Files, dir)) > 0 || slices.Contains(l.Files, dir)
		if !listed {
			l.Files = append(l.Files, Walk(root, dir).Files...)
			slices.Sort(l.Files)
		}
	}
	l.Files = withoutSites(root, slices.DeleteFunc(l.Files, isScratch))
	return l
}

// Walk lists the files below dir without git. It follows no link.
func Walk(root, dir string) source.Listing {
	var l source.Listing
	walk(&l, root, dir, ignores(nil).with(root, ".", ".git/info/exclude"))
	slices.Sort(l.Files)
	return l
}

func walk(l *source.Listing, root, dir string, ignored ignores) {
	entries, err := os.ReadDir(filepath.Join(root, filepath.FromSlash(dir)))
	if err != nil {
		l.Skipped = append(l.Skipped, source.Skip{Path: dir, Reason: disk.Cause(err).Error()})
	}
	if slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == ".gitignore" }) {
		ignored = ignored.with(root, dir, path.Join(dir, ".gitignore"))
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		neverListed := slices.Contains(versionControl, entry.Name()) || entry.Name() == "node_modules"
		if neverListed || ignored.match(name, entry.IsDir()) {
			continue
		}
		// As git does, list a nested repository like a file.
		if entry.IsDir() && !exists(filepath.Join(root, name), ".git") {
			walk(l, root, name, ignored)
		} else {
			l.Files = append(l.Files, name)
		}
	}
}

const (
	scratchPrefix = ".adrvet-"
	scratchSuffix = ".tmp"
)

// Scratch names a file that exists only during a write. Such a file is never listed.
func Scratch(name string) string { return scratchPrefix + name + scratchSuffix }

func isScratch(file string) bool {
	return strings.HasSuffix(file, scratchSuffix) && strings.HasPrefix(path.Base(file), scratchPrefix)
}
