package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestRead(t *testing.T) {
	root := t.TempDir()
	write(t, root, "full", strings.Repeat("x", MaxConfig))
	write(t, root, "over", strings.Repeat("x", MaxConfig+1))

	if f, err := Read(root, "full", MaxConfig); err != nil || len(f.Text) != MaxConfig {
		t.Errorf("a file at the limit was not read whole: %v", err)
	}
	for name, want := range map[string]string{
		"over": "larger than the limit of 1 MiB",
		".":    "not a regular file",
	} {
		if _, err := Read(root, name, MaxConfig); err == nil || err.Error() != want {
			t.Errorf("reading %s: %v, want %s", name, err, want)
		}
	}
	_, err := Read(root, "missing", MaxConfig)
	if !errors.Is(err, fs.ErrNotExist) || strings.Contains(err.Error(), root) {
		t.Errorf("reading a missing file: %v, want no such file, without its path", err)
	}
}

func TestReadThroughLinks(t *testing.T) {
	root := t.TempDir()
	elsewhere := t.TempDir()
	write(t, root, "ours", "text")
	write(t, elsewhere, "theirs", "text")
	for _, test := range []struct {
		link, target string
		want         error
	}{
		{"inside", "ours", nil},
		{"dangling", "missing", errDangling},
		{"outside", filepath.Join(elsewhere, "theirs"), errOutside},
	} {
		if err := os.Symlink(test.target, filepath.Join(root, test.link)); err != nil {
			t.Skip(err)
		}
		if _, err := Read(root, test.link, MaxConfig); !errors.Is(err, test.want) {
			t.Errorf("reading the link %s: %v, want %v", test.link, err, test.want)
		}
	}
}
