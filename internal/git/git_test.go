package git

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// newRepository returns an empty repository, and a function that runs git in it with some input.
func newRepository(t *testing.T) (dir string, git func(input string, args ...string) string) {
	t.Helper()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	dir = t.TempDir()
	git = func(input string, args ...string) string {
		t.Helper()
		out, _, err := pipe(t.Context(), dir, input, args...)
		if err != nil {
			t.Fatal(err)
		}
		return strings.TrimSpace(out)
	}
	git("", "init")
	return dir, git
}

func TestRunGivesGitsComplaint(t *testing.T) {
	dir, _ := newRepository(t)
	_, err := Run(t.Context(), dir, "show", "missing")
	if err == nil || !strings.HasPrefix(err.Error(), "git show: fatal:") || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v, want the first line of git's message", err)
	}
}

func TestCommits(t *testing.T) {
	dir, git := newRepository(t)
	git("", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--allow-empty", "-m", "Start")
	want := []string{"", "", git("", "rev-parse", "HEAD")}
	got, err := Commits(t.Context(), dir, "missing", "HEAD\nHEAD", "HEAD")
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v, want %q", got, err, want)
	}
}

func TestObjects(t *testing.T) {
	dir, git := newRepository(t)
	id := git("hello", "hash-object", "-w", "--stdin")
	if !IsBlob(id, "hello") || IsBlob(id, "other") {
		t.Error("IsBlob disagrees with git")
	}

	objects := NewObjects(t.Context(), dir)
	if _, err := objects.Read("missing", 5); err == nil {
		t.Error("read a missing object")
	}
	if _, err := objects.Read(id, 4); err == nil {
		t.Error("read an object past the limit")
	}
	if data, err := objects.Read(id, 5); err != nil || string(data) != "hello" {
		t.Errorf("after two failed reads, got %q, %v", data, err)
	}
	if err := objects.Close(); err != nil {
		t.Error(err)
	}
}

func TestFields(t *testing.T) {
	for output, want := range map[string][]string{"": nil, "a b\x00c\n\x00": {"a b", "c\n"}} {
		if got := Fields(output); !slices.Equal(got, want) {
			t.Errorf("Fields(%q) = %q, want %q", output, got, want)
		}
	}
}
