package cite

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// newShop returns a resolver for the module example.com/acme/shop, which has ADR-0001 and ADR-0002.
func newShop(t *testing.T) *Resolver {
	t.Helper()
	return newRepository(t, map[string]string{
		"go.mod": "module example.com/acme/shop\n" +
			"require example.com/other/ledger-sdk v1.0.0\n" +
			"require example.com/other/rate-limit v1.0.0\n",
		"docs/adr/0001-cache.md": "# 1. Cache\n\n## Status\n\nAccepted\n",
		"docs/adr/0002-queue.md": "# 2. Queue\n\n## Status\n\nAccepted\n",
	})
}

// withRecords adds accepted records to some files, numbered from first to last.
func withRecords(files map[string]string, first, last int) map[string]string {
	for n := first; n <= last; n++ {
		files[fmt.Sprintf("docs/adr/%04d-cache.md", n)] = "Status: Accepted"
	}
	return files
}

// newRepository returns a resolver for a repository with these files.
func newRepository(t *testing.T, files map[string]string) *Resolver {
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
	return New(records.Open(root))
}

// readText returns what a file would say if it had this text.
func readText(r *Resolver, name, text string) *File {
	if f := r.File(scan.New(source.Decode(name, []byte(text)))); f != nil {
		return f
	}
	return &File{}
}
