package tree

import (
	"context"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/records/source"
)

// listWithGit returns nothing if git fails.
func listWithGit(ctx context.Context, root string) source.Listing {
	cmd := git.Command(ctx, root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	var stdout, stderr strings.Builder
	stdout.Grow(1 << 20) // a large repository's list; what is not used costs nothing
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	if cmd.Run() != nil {
		return source.Listing{}
	}
	files := git.Fields(stdout.String())
	for i, name := range files {
		files[i] = strings.TrimSuffix(name, "/") // a nested repository
	}
	slices.Sort(files)
	return source.Listing{
		Files:   slices.Compact(files), // a merge conflict lists a file once for each side
		Skipped: unopened(stderr.String()),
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
