package gofiles

import (
	"os"
	"path/filepath"
	"testing"
)

const (
	plain    = "package p\n"
	excluded = "//go:build never\n\npackage p\n"
	tagged   = "//go:build !never\n\npackage p\n"
)

type files map[string]string

// newModule returns the folder of a new module that holds the files.
func newModule(t *testing.T, contents files) string {
	t.Helper()
	module := t.TempDir()
	contents["go.mod"] = "module m\n\nignore (\n./attic\nold\n)\n"
	for name, text := range contents {
		name = filepath.Join(module, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return module
}

func TestAnchor(t *testing.T) {
	for want, contents := range map[string]files{
		"z/near.go":       {"a/b/deep.go": plain, "z/near.go": plain},
		"z/always.go":     {"a_test.go": plain, "b.go": tagged, "c.go": plain + `import "C"`, "z/always.go": plain},
		"z/own.go":        {"a/go.mod": "", "a/a.go": plain, "testdata/b.go": plain, "z/own.go": plain},
		"b/attic/kept.go": {"attic/a.go": plain, "b/old/a.go": plain, "b/attic/kept.go": plain},
		"fallback.go":     {"a.go": excluded, "fallback.go": tagged},
	} {
		module := newModule(t, contents)
		if got := Anchor(module); got != filepath.Join(module, want) {
			t.Errorf("the anchor is %s, want %s", got, want)
		}
	}
}

func TestOrphan(t *testing.T) {
	module := newModule(t, files{
		"alone/a.go":    excluded,
		"mixed/a.go":    excluded,
		"mixed/b.go":    plain,
		"nested/go.mod": "",
		"nested/a.go":   excluded,
		"testdata/a.go": excluded,
	})
	for dir, want := range map[string]bool{"alone": true, "mixed": false, "nested": false, "testdata": false} {
		if got := Orphan(module, filepath.Join(module, dir, "a.go")); got != want {
			t.Errorf("Orphan(%s/a.go) = %v, want %v", dir, got, want)
		}
	}
}

func TestModule(t *testing.T) {
	module := newModule(t, files{})
	for dir, want := range map[string]string{"a/b": ".", "a/testdata/b": "a/testdata/b"} {
		if got := Module(filepath.Join(module, dir)); got != filepath.Join(module, want) {
			t.Errorf("the module of %s is %s, want %s", dir, got, want)
		}
	}
}
