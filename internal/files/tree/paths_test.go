package tree

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

var sortedFiles = []string{"a.go", "app/[id]/b.ts", "app/c.ts", "app/d.go", "apps/e.go"}

func TestMatching(t *testing.T) {
	for _, test := range []struct{ root, glob, want string }{
		{".", "app", "app/[id]/b.ts app/c.ts app/d.go"},
		{".", "app/[id]", "app/[id]/b.ts"},
		{".", "*.go", "a.go"},
		{".", "*s", "apps/e.go"},
		{"app", "**/*.go", "app/d.go"},
	} {
		if got := strings.Join(Matching(sortedFiles, test.root, test.glob), " "); got != test.want {
			t.Errorf("in %s, %s matches %q, want %q", test.root, test.glob, got, test.want)
		}
	}
}

func TestByFolder(t *testing.T) {
	var got []string
	for dir, files := range ByFolder(sortedFiles) {
		got = append(got, fmt.Sprint(dir, " has ", len(files)))
	}
	want := []string{". has 1", "app/[id] has 1", "app has 2", "apps has 1"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
