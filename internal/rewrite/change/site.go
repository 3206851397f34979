package change

// This file writes a site. A plan does not suit one: it may lie outside the repository, its old
// pages must be deleted, and thousands of files that can be made again need no journal.

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// A Site is a folder that holds nothing but what the site command wrote.
type Site struct {
	dir string
	old []string
}

// OpenSite returns the site in a folder, which need not exist. It fails if anything else is there.
func OpenSite(dir string) (*Site, error) {
	if belongsToGit(filepath.ToSlash(dir)) {
		return nil, errors.New("it is among git's own files")
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, disk.Cause(err)
	}
	written := tree.SiteFiles(dir, ".")
	site := &Site{dir: dir}
	for _, entry := range entries {
		name := entry.Name()
		if slices.Contains(leftByFileManagers, name) {
			continue
		}
		isOurs := written[name] || name == nextSiteList
		if !isOurs || !entry.Type().IsRegular() {
			return nil, fmt.Errorf("it holds %s, which adrvet site did not write; name a new or an empty folder", name)
		}
		if name != tree.SiteList && name != nextSiteList {
			site.old = append(site.old, name)
		}
	}
	return site, nil
}

// leftByFileManagers appear in a folder that someone has only looked at. They are left as they are.
var leftByFileManagers = []string{".DS_Store", "Thumbs.db", "desktop.ini"}

var nextSiteList = tree.Scratch("site")

// Replace makes the folder hold just these files. The list names every file
// that is there at any moment, so the next run can finish one that was killed.
func (s *Site) Replace(ctx context.Context, files map[string][]byte) error {
	if err := os.MkdirAll(s.dir, 0o777); err != nil {
		return disk.Cause(err)
	}
	root, err := os.OpenRoot(s.dir)
	if err != nil {
		return disk.Cause(err)
	}
	defer root.Close()

	names := slices.Sorted(maps.Keys(files))
	stale := slices.DeleteFunc(slices.Clone(s.old), func(name string) bool { return files[name] != nil })
	if err := writeSiteList(root, slices.Concat(names, stale)); err != nil {
		return err
	}
	for _, name := range names {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := root.WriteFile(name, files[name], 0o666); err != nil {
			return cannotWrite(name, err)
		}
	}
	for _, name := range stale {
		if err := root.Remove(name); err != nil {
			return cannotWrite(name, err)
		}
	}
	return writeSiteList(root, names)
}

func writeSiteList(root *os.Root, names []string) error {
	text := tree.SiteHeader + "\n" + strings.Join(names, "\n") + "\n"
	err := root.WriteFile(nextSiteList, []byte(text), 0o666)
	if err == nil {
		err = root.Rename(nextSiteList, tree.SiteList)
	}
	if err != nil {
		return cannotWrite(tree.SiteList, err)
	}
	return nil
}
