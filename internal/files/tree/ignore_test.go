package tree

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// writeFiles returns a new folder that holds the files.
func writeFiles(t *testing.T, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, text := range files {
		name = filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func TestIgnorePatterns(t *testing.T) {
	for _, test := range []struct {
		gitignore, file string
		ignored         bool
	}{
		{"*.log", "a/b.log", true},
		{"*.log  ", "b.log", true},
		{"*.log\n!keep.log", "keep.log", false},
		{"#a", "#a", false},
		{"/build", "build/a", true},
		{"/build", "a/build/b", false},
		{"build/", "a/build/b", true},
		{"build/", "build", false},
		{"build/\n!build/keep", "build/keep", true},
		{"build/**\n!build/keep", "build/keep", false},
		{"{a,b}", "a", false},
		{"{a,b}", "{a,b}", true},
	} {
		root := writeFiles(t, map[string]string{".gitignore": test.gitignore, test.file: ""})
		if got := !slices.Contains(Walk(root, ".").Files, test.file); got != test.ignored {
			t.Errorf("with %q, %s is ignored = %v, want %v", test.gitignore, test.file, got, test.ignored)
		}
	}
}

func TestWalk(t *testing.T) {
	root := writeFiles(t, map[string]string{
		".git/info/exclude": "private",
		"private":           "",
		"a/.gitignore":      "/out",
		"a/out":             "",
		"b/out":             "",
		"nested/.git/HEAD":  "",
		"nested/file":       "",
		"node_modules/x.js": "",
	})
	want := []string{"a/.gitignore", "b/out", "nested"}
	if got := Walk(root, ".").Files; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
