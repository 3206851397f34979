package tree

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRoot(t *testing.T) {
	for _, test := range []struct{ folders, from, want string }{
		{".git", "a/b", "."},
		{".git a/docs/adr", "a/b", "."},
		{".git testdata/x/docs/adr", "testdata/x/src", "testdata/x"},
		{".git testdata/docs/adr", "testdata/src/a", "testdata"},
		{".git", "store/snapshots", "."},
		{"docs/adr", "a/b", "."},
		{"docs/adr testdata/docs/adr", "testdata/src/a", "testdata"},
		{"docs/adr", "testdata/a", "testdata/a"},
	} {
		base := t.TempDir()
		for _, dir := range append(strings.Fields(test.folders), test.from) {
			if err := os.MkdirAll(filepath.Join(base, dir), 0o777); err != nil {
				t.Fatal(err)
			}
		}
		if got := Relative(base, Root(filepath.Join(base, test.from))); got != test.want {
			t.Errorf("with %s, the root of %s is %s, want %s", test.folders, test.from, got, test.want)
		}
	}
}
