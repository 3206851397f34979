//go:build unix

package check_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

// withAndWithoutGit runs a test under each way of listing files.
func withAndWithoutGit(t *testing.T, root string, want ...string) {
	t.Helper()
	expect(t, root, want...)
	if out, err := exec.Command("git", "init", "-q", root).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	expect(t, root, want...)
}

func TestNamedPipes(t *testing.T) {
	root := write(t, map[string]string{"docs/adr/ADR-1-a.md": "Status: Accepted"})
	for _, name := range []string{"docs/adr/ADR-2-b.md", "docs/adr/adr.yaml", "main.py", ".gitignore"} {
		if err := syscall.Mkfifo(filepath.Join(root, name), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	expect(t, root,
		"ADR-2-b.md:1: error: cannot read this record: not a regular file",
		"adr.yaml:1: error: cannot read this file: not a regular file")
}

func TestOddNames(t *testing.T) {
	withAndWithoutGit(t, write(t, map[string]string{
		"docs/adr/0001-c++ & #é.md": "Status: Draft", "-rf": "# ADR-1", "a\nb.py": "# ADR-1", "q\"\\ 日本.py": "# ADR-1",
	}), "-rf:1:", "a\nb.py:1:", "q\"\\ 日本.py:1:")
}

func TestUnreadable(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root can read anything")
	}
	root := write(t, map[string]string{
		"docs/adr/ADR-1-a.md": "Status: Accepted",
		"main.py":             "# ADR-2",
		"shut/a.py":           "# ADR-2",
	})
	for _, name := range []string{"docs/adr/ADR-1-a.md", "main.py", "shut"} {
		if err := os.Chmod(filepath.Join(root, name), 0); err != nil {
			t.Fatal(err)
		}
	}
	withAndWithoutGit(t, root,
		"ADR-1-a.md:1: error: cannot read this record: permission denied",
		"main.py:1: warning: not scanned for citations: permission denied",
		"shut:1: warning: not scanned for citations: permission denied")
	if err := os.Chmod(filepath.Join(root, "shut"), 0o777); err != nil {
		t.Fatal(err)
	}
}
