package draft

// This file finds the records of other work trees, which no commit may have yet.

import (
	"context"

	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/git"
)

func (d *Draft) otherWorkTrees(ctx context.Context) []string {
	if tree.Nearest(d.Repo.Root, ".git") == "" {
		return nil
	}
	roots, err := git.OtherWorkTrees(ctx, d.Repo.Root)
	if err != nil {
		d.Notes = append(d.Notes, "the numbers in other work trees are unknown: "+err.Error())
	}
	return roots
}

// filesIn lists the log's folder in another work tree, with the files that git has not been told of.
func (d *Draft) filesIn(ctx context.Context, root string) []string {
	out, err := git.Run(ctx, root, "ls-files", "--cached", "--others", "--exclude-standard", "-z", "--", d.Log.Dir)
	if err != nil {
		d.Notes = append(d.Notes, "the numbers in the work tree at "+root+" are unknown: "+err.Error())
	}
	return git.Fields(out)
}
