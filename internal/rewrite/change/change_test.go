package change

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// contents returns every file's text and every folder.
func contents(t *testing.T, root string) map[string]string {
	t.Helper()
	all := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(root), ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			var data []byte
			data, err = os.ReadFile(filepath.Join(root, name))
			all[name] = string(data)
		} else if name != "." {
			all[name] = "/"
		}
		return err
	}))
	return all
}

// planned edits a, moves b and creates c.
func planned(t *testing.T) (string, *Plan) {
	t.Helper()
	root := t.TempDir()
	must(t, os.WriteFile(root+"/a", []byte("a\r\n"), 0o600), os.WriteFile(root+"/b", []byte("b\n"), 0o700))
	p := New(records.Disk(root))
	a, errA := p.Read("a")
	b, errB := p.Read("b")
	must(t, errA, errB)
	must(t, p.Edit(a, source.Edit{New: "1\n"}), p.Move(b, "old/b"), p.Create("z/y/c", []byte("c\n")))
	return root, p
}

func TestCommit(t *testing.T) {
	root, p := planned(t)
	must(t, p.Commit(t.Context()))
	want := map[string]string{"a": "1\r\na\r\n", "old": "/", "old/b": "b\n", "z": "/", "z/y": "/", "z/y/c": "c\n"}
	if got := contents(t, root); !maps.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	for name, mode := range map[string]fs.FileMode{"a": 0o600, "old/b": 0o700} {
		if info, err := os.Stat(filepath.Join(root, name)); err != nil || info.Mode() != mode && runtime.GOOS != "windows" {
			t.Errorf("%s has lost its mode: %v, %v", name, info.Mode(), err)
		}
	}
}

func TestOthersWorkIsNotOverwritten(t *testing.T) {
	for _, name := range []string{"a", "b", "old/b", "z/y/c"} {
		root, p := planned(t)
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o777))
		must(t, os.WriteFile(filepath.Join(root, name), []byte("theirs"), 0o600))
		before := contents(t, root)
		if err := p.Commit(t.Context()); err == nil || !maps.Equal(before, contents(t, root)) {
			t.Errorf("%s was saved meanwhile: got error %v and files %q", name, err, contents(t, root))
		}
	}
}

func TestNoWriteLeavesTheRepository(t *testing.T) {
	root, outside := t.TempDir(), t.TempDir()
	if err := errors.Join(os.Symlink(outside, root+"/out"), os.Symlink(outside+"/new", root+"/dangling")); err != nil {
		t.Skip(err)
	}
	for _, name := range []string{"out/a", "out/deep/a", "dangling", "dangling/a", "../a", ".git/hooks/a"} {
		if err := New(records.Disk(root)).Create(name, nil); err == nil {
			t.Errorf("%s may be created", name)
		}
	}
	p := New(records.Disk(root))
	must(t, p.Create("late/a", nil), os.Symlink(outside, root+"/late"))
	if err := p.Commit(t.Context()); err == nil || len(contents(t, outside)) > 0 {
		t.Errorf("a link made after planning was followed: %v", err)
	}
}

func TestLinkInsideStaysALink(t *testing.T) {
	root := t.TempDir()
	must(t, os.WriteFile(root+"/real", []byte("a"), 0o666))
	if err := os.Symlink(root+"/real", root+"/link"); err != nil {
		t.Skip(err)
	}
	p := New(records.Disk(root))
	f, err := p.Read("link")
	must(t, err)
	must(t, p.Edit(f, source.Edit{New: "1"}), p.Commit(t.Context()))
	if got := contents(t, root); got["real"] != "1a" || got["link"] != "1a" {
		t.Errorf("got %q", got)
	}
}
