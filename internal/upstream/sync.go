package upstream

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/records"
)

// Newest returns the commit at the head of an upstream's default branch.
func Newest(ctx context.Context, o records.Origin) (string, error) {
	c, err := makeHome(o)
	if err != nil {
		return "", err
	}
	return git.RemoteHead(ctx, c.home, o.Address) // there, git has the settings that it will have for a fetch
}

// Sync puts an upstream's pinned commit in the cache, unless it is there.
func Sync(ctx context.Context, o records.Origin) (err error) {
	if c, err := copyOf(o); err == nil {
		if _, ok := c.list(); ok {
			return nil // without writing, since a cache may be read-only
		}
	}
	c, err := makeHome(o)
	if err != nil {
		return err
	}
	const retry = 50 * time.Millisecond
	lock := flock.New(filepath.Join(c.home, "lock"))
	if _, err := lock.TryLockContext(ctx, retry); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()
	if _, ok := c.list(); ok {
		return nil // another sync was first
	}
	return c.fetch(ctx, o.Address)
}

func makeHome(o records.Origin) (cached, error) {
	c, err := copyOf(o)
	if err != nil {
		return c, err
	}
	return c, os.MkdirAll(c.home, 0o700) // the log may be private
}

// fetch builds the copy beside its place, and then moves it there. The caller holds the lock.
func (c cached) fetch(ctx context.Context, address string) error {
	const unfinished = "unfinished-"
	entries, _ := os.ReadDir(c.home) // what cannot be tidied is in nobody's way
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), unfinished) {
			_ = os.RemoveAll(filepath.Join(c.home, entry.Name()))
		}
	}
	work, err := os.MkdirTemp(c.home, unfinished)
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)

	commit, err := git.FetchCommit(ctx, work, address, c.commit)
	if err != nil {
		return err
	}
	built := cached{home: work, commit: "copy", name: c.name}
	if err := extract(ctx, work, commit, built.root()); err != nil {
		return err
	}
	var list strings.Builder
	for _, file := range tree.Walk(built.root(), ".").Files {
		list.WriteString(file + "\x00")
	}
	if err := os.WriteFile(filepath.Join(built.dir(), manifest), []byte(list.String()), 0o400); err != nil {
		return err
	}
	if err := os.RemoveAll(c.dir()); err != nil { // a copy that has lost files
		return err
	}
	return os.Rename(built.dir(), c.dir())
}

// extract writes out what a log may be read from. It is no checkout, so no filter runs and no link is made.
func extract(ctx context.Context, repository, commit, dir string) (err error) {
	entries, err := git.ListTree(ctx, repository, commit)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	objects := git.NewObjects(ctx, repository)
	defer func() { err = errors.Join(err, objects.Close(), root.Close()) }()

	for _, file := range slices.Sorted(maps.Keys(entries)) {
		entry := entries[file]
		// Where letter case does not count, two names may be one.
		if _, err := root.Lstat(file); err == nil || !isWanted(file) || entry.IsSubmodule() {
			continue
		}
		data, err := objects.Read(entry.ID, disk.MaxRecord)
		if err == nil && entry.IsLink() {
			target := entries[path.Join(path.Dir(file), string(data))]
			if !target.IsFile() || path.IsAbs(string(data)) {
				continue
			}
			data, err = objects.Read(target.ID, disk.MaxRecord)
		}
		if errors.Is(err, git.ErrTooLarge) {
			data, err = []byte{0}, nil // which cannot be read as a record either
		}
		if err == nil {
			err = errors.Join(root.MkdirAll(path.Dir(file), 0o700), root.WriteFile(file, data, 0o400))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	return nil
}

// isWanted reports whether a file may be a record or say where they are, and has a path that stays in its folder.
func isWanted(file string) bool {
	isSettings := slices.Contains([]string{".yaml", ".yml", ".toml", ".adr-dir"}, path.Ext(file))
	inGitsFolder := slices.Contains(strings.Split(strings.ToLower(file), "/"), ".git")
	return (tree.IsProse(file) || isSettings) && fs.ValidPath(file) && filepath.IsLocal(file) && !inGitsFolder
}
