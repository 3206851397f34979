package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/git"
)

// An object is what a commit holds at one path. The zero value is nothing.
type object struct {
	id        string
	isFile    bool   // and not a link or a submodule
	submodule string // the folder of the repository that has it, if not the root's
}

// list returns the object of each file in a commit. It goes into the submodules that hold today's records.
func (h *History) list(commit string, dirs ...string) (map[string]object, error) {
	objects := map[string]object{}
	return objects, h.listInto(objects, "", commit, dirs)
}

func (h *History) listInto(objects map[string]object, submodule, commit string, dirs []string) error {
	args := append([]string{"ls-tree", "-r", "-z", commit, "--"}, dirs...)
	out, err := git.Run(h.ctx, filepath.Join(h.repo.Root, submodule), args...)
	if err != nil && submodule != "" {
		return fmt.Errorf("submodule %s lacks commit %.12s; run git -C %[1]s fetch origin %[2]s", submodule, commit)
	}
	if err != nil {
		return h.explain(err, commit)
	}
	for _, entry := range git.Fields(out) {
		about, file, _ := strings.Cut(entry, "\t") // "100644 blob ID\tPATH"
		if submodule != "" {
			file = path.Join(submodule, file)
		}
		id := about[strings.LastIndexByte(about, ' ')+1:]
		objects[file] = object{id: id, isFile: strings.HasPrefix(about, "100"), submodule: submodule}

		if isSubmodule := strings.HasPrefix(about, "160000"); isSubmodule && h.readsSubmodule(file) {
			if err := h.listInto(objects, file, id, nil); err != nil {
				return err
			}
		}
	}
	return nil
}

// readsSubmodule reports whether a folder is still a submodule, and some of today's files are in it.
func (h *History) readsSubmodule(dir string) bool {
	return h.repo.Has(dir) && len(tree.Below(h.repo.Files, dir)) > 0
}

// explain says how to mend a failure to read some object of a commit.
func (h *History) explain(err error, commit string) error {
	promisors, _ := h.git("config", "--local", "--get-regexp", `\.promisor$|^extensions\.partialclone$`) // fails if none
	if promisors == "" {
		return fmt.Errorf("%w; git fsck may say why", err)
	}
	return fmt.Errorf("this partial clone lacks files of the base; run git diff --stat %.12s to fetch them", commit)
}

// A store reads objects, through one process for each repository. It is safe for concurrent use.
type store struct {
	ctx  context.Context
	root string

	mu     sync.Mutex
	open   map[string]*git.Blobs // by submodule
	failed error                 // the first object that git could not give
}

func (s *store) read(o object, limit int64) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	data, err := s.readLocked(o, limit)
	if err != nil && !errors.Is(err, git.ErrTooLarge) {
		s.failed = cmp.Or(s.failed, err)
	}
	return data, err
}

func (s *store) readLocked(o object, limit int64) ([]byte, error) {
	if s.open[o.submodule] == nil {
		blobs, err := git.OpenBlobs(s.ctx, filepath.Join(s.root, o.submodule))
		if err != nil {
			return nil, err
		}
		s.open[o.submodule] = blobs
	}
	return s.open[o.submodule].Read(o.id, limit)
}

// close ends the processes. It fails if any object was missing, since what was read is then not the commit.
func (s *store) close() error {
	var first error
	for _, blobs := range s.open {
		first = cmp.Or(first, blobs.Close())
	}
	return cmp.Or(first, s.failed)
}
