package change

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"

	"github.com/adrvet/adrvet/internal/files/disk"
)

// A commit is a plan being written.
type commit struct {
	journal
	ctx     context.Context
	root    *os.Root       // refuses a link that appears meanwhile and leads outside
	files   []pending      // one for each step
	targets map[string]int // the step that writes each
	folders map[string]bool
}

// A pending is a file that has been checked, and waits to be written.
type pending struct {
	*file
	path string      // as the plan names it
	info fs.FileInfo // nil for a new file
}

// Commit writes the plan, under the caller's [Lock]. It checks every file, writes
// a journal, writes each file beside its place, and then renames them all. If
// anything fails or the context ends, what was done is undone. After a kill,
// [Recover] does that.
func (p *Plan) Commit(ctx context.Context) error {
	root, err := os.OpenRoot(p.disk.Root)
	if err != nil {
		return err
	}
	defer root.Close()

	c := &commit{
		journal: journal{Version: journalVersion, ID: rand.Text()},
		ctx:     ctx,
		root:    root,
		targets: map[string]int{},
		folders: map[string]bool{},
	}
	for _, name := range p.Paths() {
		if err := c.add(p, name); err != nil {
			return nothingChanged(err)
		}
	}
	if len(c.Steps) == 0 {
		return nil
	}
	log, err := root.OpenFile(journalName, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nothingChanged(cannotWrite(journalName, err))
	}
	if err := errors.Join(c.write(log), log.Close()); err != nil {
		return c.abort(err)
	}
	_ = c.finish(root) // the change is whole, and the next command removes what is left
	return nil
}

func nothingChanged(err error) error { return fmt.Errorf("%w; nothing was changed", err) }

func cannotWrite(name string, err error) error {
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err // it names a scratch file
	}
	return fmt.Errorf("cannot write %s: %w", name, disk.Cause(err))
}

func (c *commit) abort(cause error) error {
	if _, err := c.undo(c.root); err != nil {
		return fmt.Errorf("%w\nUndoing the change failed too, and the next command will try again:\n%w", cause, err)
	}
	return nothingChanged(cause)
}

// add makes a step of a file, if it is still as the plan found it.
func (c *commit) add(p *Plan, name string) error {
	f := pending{file: p.files[name], path: name}
	target, err := p.resolve(name)
	if err != nil {
		return err
	}
	s := step{Target: target, NewSum: sum(f.new)}
	if f.from != name {
		if err := p.vacant(name); err != nil {
			return err
		}
	}
	if f.from != "" {
		s.OldSum = sum(f.old)
		if s.Source, err = p.resolve(f.from); err != nil {
			return err
		}
		if f.info, err = c.unchanged(s.Source, f); err != nil {
			return err
		}
	}

	// A link and its target may both be listed.
	if i, listed := c.targets[target]; listed {
		if !bytes.Equal(c.files[i].new, f.new) {
			return fmt.Errorf("%s and %s are one file, which cannot be changed in two ways", c.files[i].path, name)
		}
		return nil
	}
	c.targets[target] = len(c.Steps)
	c.Steps = append(c.Steps, s)
	c.files = append(c.files, f)
	c.needFolder(path.Dir(target))
	return nil
}

// unchanged describes a file, and fails if it no longer has the text that the plan read.
func (c *commit) unchanged(source string, f pending) (fs.FileInfo, error) {
	now, err := c.root.ReadFile(source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.from, disk.Cause(err))
	}
	if !bytes.Equal(now, f.old) {
		return nil, fmt.Errorf("%s was changed by something else meanwhile", f.from)
	}
	return c.root.Stat(source)
}

func (c *commit) needFolder(dir string) {
	if dir == "." || c.folders[dir] {
		return
	}
	c.folders[dir] = true
	if !exists(c.root, dir) {
		c.needFolder(path.Dir(dir))
		c.Folders = append(c.Folders, dir)
	}
}

// write does all that may need undoing. It looks at the context before each change to the disk.
func (c *commit) write(log *os.File) error {
	if err := writeDurably(log, c.encode()); err != nil {
		return cannotWrite(journalName, err)
	}
	for _, dir := range c.Folders {
		if err := c.root.Mkdir(dir, 0o777); err != nil {
			return cannotWrite(dir, err)
		}
	}
	for _, phase := range []func(i int) error{c.stage, c.keepOld, c.place, c.removeMoved, c.checkOld} {
		for i, f := range c.files {
			if err := c.ctx.Err(); err != nil {
				return err
			}
			if err := phase(i); err != nil {
				return cannotWrite(f.path, err)
			}
		}
	}
	if err := writeDurably(log, []byte(doneMark)); err != nil {
		return cannotWrite(journalName, err)
	}
	return nil
}

func (c *commit) stage(i int) error { return c.create(c.staged(i), c.files[i].new, c.files[i].info) }

func (c *commit) keepOld(i int) error {
	source := c.Steps[i].Source
	if source == "" || c.root.Link(source, c.backup(i)) == nil {
		return nil
	}
	return c.create(c.backup(i), c.files[i].old, c.files[i].info) // not every file system has hard links
}

func (c *commit) place(i int) error {
	s := c.Steps[i]
	// Staging many files takes long enough for an editor to save one.
	if s.Source != "" {
		if _, err := c.unchanged(s.Source, c.files[i]); err != nil {
			return err
		}
	}
	if s.Source != s.Target && exists(c.root, s.Target) {
		return fs.ErrExist
	}
	return c.root.Rename(c.staged(i), s.Target)
}

// removeMoved makes a moved file its own backup, so that whatever was saved there since it was read is kept.
func (c *commit) removeMoved(i int) error {
	s := c.Steps[i]
	if !s.moves() {
		return nil
	}
	// Between two links to one file, a rename does nothing.
	if err := c.root.Remove(c.backup(i)); err != nil {
		return err
	}
	return c.root.Rename(s.Source, c.backup(i))
}

// checkOld fails if the text that is about to be thrown away is not what the plan read.
func (c *commit) checkOld(i int) error {
	if c.Steps[i].Source == "" {
		return nil
	}
	_, err := c.unchanged(c.backup(i), c.files[i])
	return err
}

// create writes a new file, with the mode and the owner of the one that it stands for, if any.
func (c *commit) create(name string, data []byte, like fs.FileInfo) error {
	f, err := c.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if like != nil {
		keepOwner(f, like)
		err = f.Chmod(like.Mode())
	}
	if err == nil {
		err = writeDurably(f, data)
	}
	return errors.Join(err, f.Close())
}

func writeDurably(f *os.File, data []byte) error {
	if _, err := f.Write(data); err != nil {
		return err
	}
	return f.Sync()
}
