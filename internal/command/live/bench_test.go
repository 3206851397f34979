package live_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/adrvet/adrvet/analyzers"
	"github.com/adrvet/adrvet/internal/command/checking"
	"github.com/adrvet/adrvet/internal/command/live"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/engine/checktest"
)

func checkout(b *testing.B) string {
	root := os.Getenv("ADRVET_CHECKOUT")
	if root == "" {
		b.Skip("set ADRVET_CHECKOUT to the absolute path of a repository")
	}
	return root
}

// BenchmarkCold is what an edit is compared with.
func BenchmarkCold(b *testing.B) {
	root := checkout(b)
	for b.Loop() {
		_, err := checking.Run(b.Context(), checktest.Open(b, root), checking.Options{Rules: analyzers.All()})
		if err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkEdit times an edit and its findings, with two files open: the one
// that has the most citations, and the first record that it cites.
func BenchmarkEdit(b *testing.B) {
	root := checkout(b)
	code, record := busiestFiles(b, root)
	for name, edited := range map[string]string{"source": code, "record": record} {
		b.Run(name, func(b *testing.B) {
			editor := live.New(workspace.Workspace{Dir: root}, analyzers.All())
			buffers := map[string]*live.Buffer{}
			for _, path := range []string{code, record} {
				text, err := os.ReadFile(filepath.Join(root, path))
				if err != nil {
					b.Fatal(err)
				}
				buffers[path] = editor.Open(filepath.Join(root, path), string(text))
			}
			buffer := buffers[edited]
			text := buffer.Text.Text
			edit := func(i int) {
				buffer.Edit(fmt.Sprintf("%s\n# edit %d\n", text, i))
				if err := buffer.Repo.Check(b.Context()); err != nil {
					b.Fatal(err)
				}
			}

			edit(0)
			before := heapMB()
			for i := 1; b.Loop(); i++ {
				edit(i)
			}
			b.ReportMetric(before, "MB-before")
			b.ReportMetric(heapMB(), "MB-after")
			runtime.KeepAlive(editor)
		})
	}
}

func busiestFiles(b *testing.B, root string) (code, record string) {
	most := 0
	for _, file := range checktest.Check(b, root).Read {
		if !file.Prose && len(file.Citations) > most && len(file.Citations[0].Records) > 0 {
			most = len(file.Citations)
			code = file.Path
			record = file.Citations[0].Records[0].Path
		}
	}
	if code == "" {
		b.Skip("no code cites a record")
	}
	b.Logf("%s has %d citations, the first of %s", code, most, record)
	return code, record
}

func heapMB() float64 {
	runtime.GC()
	runtime.GC() // the second empties the pools
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}
