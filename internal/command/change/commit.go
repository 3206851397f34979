package change

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/adrvet/adrvet/internal/files/disk"
)

// A commit is a plan being written. Every path is free of links, and relative to the root.
type commit struct {
	root *os.Root // refuses a link that appears meanwhile and leads outside
	undo []func() error
}

// A step puts one file in place.
type step struct {
	*file
	path, source, target string
	staged               string
	mode                 fs.FileMode // 0 for a new file
}

// rename is replaced in tests, where a disk cannot be made to fail half way.
var rename = (*os.Root).Rename

// Commit writes the plan. It first checks every file and writes each beside its
// place, then renames them all. If anything fails, what was done is undone.
// It takes no context, since stopping half way would be worse than finishing.
func (p *Plan) Commit() error {
	root, err := os.OpenRoot(p.disk.Root)
	if err != nil {
		return err
	}
	defer root.Close()

	c := &commit{root: root}
	if err = c.run(p); err == nil {
		return nil
	}
	var stuck error
	for _, undo := range slices.Backward(c.undo) {
		if err := undo(); !errors.Is(err, fs.ErrNotExist) {
			stuck = errors.Join(stuck, err)
		}
	}
	if stuck != nil {
		return fmt.Errorf("%w\nUndoing the change failed too, so look at these files:\n%w", err, stuck)
	}
	return fmt.Errorf("%w; nothing was changed", err)
}

func (c *commit) run(p *Plan) error {
	var steps []*step
	for _, path := range p.Paths() {
		s := &step{file: p.files[path], path: path}
		if err := c.check(p, s); err != nil {
			return err
		}
		// A link and its target may both be listed.
		if i := slices.IndexFunc(steps, func(other *step) bool { return other.target == s.target }); i < 0 {
			steps = append(steps, s)
		} else if !bytes.Equal(steps[i].new, s.new) {
			return fmt.Errorf("%s and %s are one file, which cannot be changed in two ways", steps[i].path, path)
		}
	}
	for _, phase := range []func(*step) error{c.stage, c.place} {
		for _, s := range steps {
			if err := phase(s); err != nil {
				return fmt.Errorf("cannot write %s: %w", s.path, disk.Cause(err))
			}
		}
	}
	return nil
}

func (c *commit) check(p *Plan, s *step) (err error) {
	if s.target, err = p.resolve(s.path); err != nil {
		return err
	}
	if s.from != s.path {
		if err := p.vacant(s.path); err != nil || s.from == "" {
			return err
		}
	}
	if s.source, err = p.resolve(s.from); err != nil {
		return err
	}
	info, err := c.root.Stat(s.source)
	if err != nil {
		return err
	}
	if now, err := c.root.ReadFile(s.source); err != nil || !bytes.Equal(now, s.old) {
		return errors.Join(err, fmt.Errorf("%s was changed by something else meanwhile", s.from))
	}
	s.mode = info.Mode()
	return nil
}

func (c *commit) stage(s *step) (err error) {
	if err := c.mkdir(filepath.Dir(s.target)); err != nil {
		return err
	}
	s.staged, err = c.beside(s.target, s.new, s.mode)
	c.undo = append(c.undo, func() error { return c.root.Remove(s.staged) })
	return err
}

func (c *commit) mkdir(dir string) error {
	if _, err := c.root.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := c.mkdir(filepath.Dir(dir)); err != nil {
		return err
	}
	c.undo = append(c.undo, func() error { return c.root.Remove(dir) })
	return c.root.Mkdir(dir, 0o777)
}

// beside writes a temporary file in the folder of name.
func (c *commit) beside(name string, data []byte, mode fs.FileMode) (string, error) {
	temp := filepath.Join(filepath.Dir(name), ".adrvet-"+rand.Text()+".tmp")
	f, err := c.root.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return temp, err
	}
	if mode != 0 {
		err = f.Chmod(mode)
	}
	if err == nil {
		_, err = f.Write(data)
	}
	return temp, errors.Join(err, f.Sync(), f.Close())
}

func (c *commit) place(s *step) error {
	if err := rename(c.root, s.staged, s.target); err != nil {
		return err
	}
	if s.source != s.target {
		c.undo = append(c.undo, func() error { return c.root.Remove(s.target) })
		if s.source == "" {
			return nil
		} else if err := c.root.Remove(s.source); err != nil {
			return err
		}
	}
	c.undo = append(c.undo, func() error {
		temp, err := c.beside(s.source, s.old, s.mode)
		if err != nil {
			return err
		}
		return c.root.Rename(temp, s.source)
	})
	return nil
}
