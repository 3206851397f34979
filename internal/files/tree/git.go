package tree

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/records/source"
)

// InRepository reports whether dir is in a git work tree. An empty .git folder only marks a root.
func InRepository(dir string) bool {
	top := Nearest(dir, ".git")
	if top == "" {
		return false
	}
	if exists(top, ".git/HEAD") {
		return true
	}
	entries, err := os.ReadDir(filepath.Join(top, ".git"))
	return err != nil || len(entries) > 0 // a linked work tree's is a file
}

// listWithGit lists no files if git fails.
func listWithGit(ctx context.Context, root string) source.Listing {
	listed, err := git.ListFiles(ctx, root)
	if errors.Is(err, exec.ErrNotFound) {
		return source.Listing{} // adrvet does not require git
	}
	if err != nil {
		reason := "the tracked files could not be listed, so some may be unchecked; mend this: " + err.Error()
		return source.Listing{Gaps: []source.Skip{{Path: ".", Reason: reason}}}
	}
	onDisk := func(file string) bool { return exists(root, file) }
	return source.Listing{
		Files:   listed.Files,
		Skipped: unopened(listed.Warnings),
		Absent:  slices.DeleteFunc(listed.Skipped, onDisk),
	}
}

// unopened returns the folders that git could not open, about which it only warns:
//
//	warning: could not open directory 'secrets/': Permission denied
func unopened(warnings string) []source.Skip {
	var skipped []source.Skip
	for line := range strings.Lines(warnings) {
		if rest, ok := strings.CutPrefix(line, "warning: could not open directory '"); ok {
			dir, reason, _ := strings.Cut(rest, "/': ")
			reason = strings.ToLower(strings.TrimSpace(reason))
			skipped = append(skipped, source.Skip{Path: dir, Reason: reason})
		}
	}
	return skipped
}
