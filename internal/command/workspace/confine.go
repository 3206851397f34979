package workspace

import (
	"fmt"
	"path/filepath"

	"github.com/adrvet/adrvet/internal/files/tree"
)

// Real follows every symbolic link in an absolute path, whose end need not exist yet.
func Real(name string) string {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	dir := filepath.Dir(name)
	if dir == name {
		return name
	}
	return filepath.Join(Real(dir), filepath.Base(name))
}

// Confine fails if a path that another program gave leads out of the working directory's repository.
// The error is the same whether or not anything is there.
func (w Workspace) Confine(names ...string) error {
	root := Real(w.Root())
	for _, name := range names {
		if inner := tree.Relative(root, Real(w.Abs(name))); !filepath.IsLocal(inner) {
			return fmt.Errorf("%s is outside the repository %s", name, root)
		}
	}
	return nil
}
