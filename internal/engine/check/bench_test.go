package check_test

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"github.com/adrvet/adrvet/internal/engine/checktest"
)

// BenchmarkCheck is for profiling, on the checkout that ADRVET_CHECKOUT names.
func BenchmarkCheck(b *testing.B) {
	root, err := filepath.Abs(cmp.Or(os.Getenv("ADRVET_CHECKOUT"), "../../../testdata/example"))
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		checktest.Check(b, root)
	}
}
