package conform

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/rewrite/change"
	"github.com/adrvet/adrvet/records/source"
)

func (run *Run) saveReport(ctx context.Context, opts Options) error {
	root, path := opts.reportPlace()
	return change.Save(ctx, root, path, opts.replaceReport(run.markdown()), nil)
}

// replaceReport overwrites only an empty file or an earlier report.
func (o Options) replaceReport(text string) change.Rewriter {
	return func(old *source.File) ([]byte, error) {
		if old.Text != "" && !strings.HasPrefix(old.Text, reportMark) {
			return nil, fmt.Errorf("%s is not a conformance report, so it was not overwritten", o.Report)
		}
		return []byte(text), nil
	}
}

// reportPlace returns the folder that the report may not leave, and its path from there.
// That is the repository, unless the user named a file outside it, such as $GITHUB_STEP_SUMMARY.
func (o Options) reportPlace() (root, path string) {
	name := tree.Absolute(o.Dir, o.Report)
	root = tree.Root(o.Dir)
	if !filepath.IsLocal(tree.Relative(root, name)) {
		root = nearestFolder(name)
	}
	return root, tree.Relative(root, name)
}

// nearestFolder returns the deepest folder above a file that exists.
func nearestFolder(name string) string {
	dir := filepath.Dir(name)
	if _, err := os.Stat(dir); err != nil && dir != name {
		return nearestFolder(dir)
	}
	return dir
}
