// Package tree finds a repository's root, lists its files and tells from a
// path what a file is for.
package tree

import (
	"context"
	"iter"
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
	if top(root) != "" {
		l = listWithGit(ctx, root)
	}
	if len(l.Files) == 0 && ctx.Err() == nil {
		l = Walk(root, ".")
	}
	for _, dir := range named {
		if len(Below(l.Files, dir)) == 0 && !slices.Contains(l.Files, dir) {
			l.Files = append(l.Files, Walk(root, dir).Files...)
			slices.Sort(l.Files)
		}
	}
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
		switch {
		case slices.Contains(versionControl, entry.Name()), entry.Name() == "node_modules", ignored.match(name, entry.IsDir()):
		case entry.IsDir() && !exists(filepath.Join(root, name), ".git"):
			walk(l, root, name, ignored)
		default:
			l.Files = append(l.Files, name)
		}
	}
}

// Within reports whether name is dir or lies below it. Both are clean slash paths.
func Within(name, dir string) bool {
	return dir == "." || strings.HasPrefix(name, dir) && (len(name) == len(dir) || name[len(dir)] == '/')
}

// Below returns the part of a sorted list that lies below dir.
func Below(files []string, dir string) []string {
	if dir == "." {
		return files
	}
	start, _ := slices.BinarySearch(files, dir+"/")
	end, _ := slices.BinarySearch(files, dir+"0") // '0' follows '/'
	return files[start:end]
}

// ByFolder yields each run of files that share a folder.
func ByFolder(files []string) iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		for rest := files; len(rest) > 0; {
			dir, _ := path.Split(rest[0])
			n := 1
			for n < len(rest) && strings.HasPrefix(rest[n], dir) && !strings.Contains(rest[n][len(dir):], "/") {
				n++
			}
			if !yield(path.Clean(dir), rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

// Relative returns the slash path that leads from dir to file.
func Relative(dir, file string) string {
	rel, err := filepath.Rel(filepath.FromSlash(dir), filepath.FromSlash(file))
	if err != nil {
		return file
	}
	return filepath.ToSlash(rel)
}
