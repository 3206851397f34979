package git

import (
	"context"
	"os"
	"path/filepath"
	"strings"
)

// OtherWorkTrees returns the folder that stands for dir in each other work tree of its repository.
func OtherWorkTrees(ctx context.Context, dir string) ([]string, error) {
	list, err := Run(ctx, dir, "worktree", "list", "--porcelain")
	if err != nil {
		return nil, err
	}
	prefix, err := Run(ctx, dir, "rev-parse", "--show-prefix")
	if err != nil {
		return nil, err
	}
	here, err := os.Stat(dir)
	if err != nil {
		return nil, err
	}
	var others []string
	for entry := range strings.SplitSeq(list, "\n\n") { // "worktree PATH", then a line for each trait
		first, traits, _ := strings.Cut(entry, "\n")
		top, ok := strings.CutPrefix(first, "worktree ")
		if !ok || traits == "bare" {
			continue
		}
		other := filepath.Join(top, strings.TrimSuffix(prefix, "\n"))
		if info, err := os.Stat(other); err == nil && !os.SameFile(info, here) { // one may have been deleted
			others = append(others, other)
		}
	}
	return others, nil
}

// MainFolder returns one folder for all the work trees of a repository, given the top of any:
// the main work tree, or else the bare repository.
func MainFolder(top string) string {
	follow := func(dir, file, label string) (string, bool) {
		data, err := os.ReadFile(filepath.Join(dir, file))
		target := strings.TrimSpace(strings.TrimPrefix(string(data), label))
		if !filepath.IsAbs(target) {
			target = filepath.Join(dir, target)
		}
		return target, err == nil
	}
	own, isLinked := follow(top, ".git", "gitdir:")
	if !isLinked {
		return top
	}
	common, isLinked := follow(own, "commondir", "") // a submodule has none
	switch {
	case !isLinked:
		return top
	case filepath.Base(common) == ".git":
		return filepath.Dir(common)
	}
	return common
}
