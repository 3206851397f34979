package history

import (
	"context"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// ReadFolder returns the wanted files that a commit has in a folder, which may be in a submodule.
// Their paths start at that folder. They are read at once, so that no process is left running.
func ReadFolder(ctx context.Context, root, commit, dir string, wanted func(file string) bool) (records.Source, error) {
	src := records.Source{Root: filepath.Join(root, dir)}
	t, err := readTree(ctx, root, commit, func(submodule string) bool { return tree.Within(dir, submodule) })
	if err != nil {
		return src, err
	}
	texts := map[string]*source.File{}
	for _, file := range t.Files {
		if inner, isBelow := strings.CutPrefix(file, dir+"/"); isBelow && wanted(inner) {
			if data, err := t.bytes(file, disk.MaxRecord); err == nil { // Close reports an object that is lost
				src.Files = append(src.Files, inner)
				texts[inner] = source.Decode(inner, data)
			}
		}
	}
	src.Read = func(file string, _ int64) (*source.File, error) {
		if texts[file] == nil {
			return nil, fs.ErrNotExist
		}
		return texts[file], nil
	}
	return src, t.Close()
}
