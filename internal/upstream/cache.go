package upstream

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/adrvet/adrvet/internal/base/giturl"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/records"
)

// A cached copy is the pages and settings of one commit. It appears whole, by a rename, and never changes:
//
//	CACHE/adrvet/upstream/REPOSITORY/COMMIT/NAME/...   the files, in a folder named as a clone would be
//	CACHE/adrvet/upstream/REPOSITORY/COMMIT/.files     their paths, since a cleaner may delete some
type cached struct {
	home   string // of every commit of the repository
	commit string
	name   string
}

const manifest = ".files"

func copyOf(o records.Origin) (cached, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return cached{}, fmt.Errorf("there is no cache folder: %w", err)
	}
	identity := giturl.Identity(o.Address)
	sum := sha256.Sum256([]byte(identity))
	name := path.Base(identity) // a repository that is named like a log is one
	if !filepath.IsLocal(name) || name[0] == '.' {
		name = "repository"
	}
	home := filepath.Join(cache, "adrvet", "upstream", fmt.Sprintf("%x", sum[:8]))
	return cached{home: home, commit: o.Commit, name: name}, nil
}

func (c cached) dir() string { return filepath.Join(c.home, c.commit) }

func (c cached) root() string { return filepath.Join(c.dir(), c.name) }

// list returns the files of the copy, and reports whether it is whole.
func (c cached) list() (files []string, ok bool) {
	written, err := os.ReadFile(filepath.Join(c.dir(), manifest))
	if err != nil {
		return nil, false
	}
	files = tree.Walk(c.root(), ".").Files
	return files, slices.Equal(files, git.Fields(string(written)))
}
