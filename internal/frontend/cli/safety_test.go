package cli_test

import (
	"context"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"github.com/adrvet/adrvet/analyzers"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/frontend/cli"
	"github.com/adrvet/adrvet/records"
)

// In each layout, the first %s is the title, the second the status, and the third a sentence about another record.
var layouts = []struct{ ext, text string }{
	{ext: ".md", text: "# %s\n\nStatus: %s\n\n%s\n\n## Decision\n\nWe do.\n"},
	{ext: ".md", text: "# %s\r\n\r\n## Status\r\n\r\n%s\r\n\r\n%s\r\n\r\n## Decision\r\n\r\nWe do.\r\n"},
	{ext: ".md", text: "---\ntitle: %s\nstatus: %s\nvia: PR #612\n---\n\n%s\n"},
	{ext: ".adoc", text: "= %s\n\n== Status\n\n%s\n\n%s\n"},
	{ext: ".rst", text: "%s\n==========\n\n:Status: %s\n\n%s\n"},
}

// prefixes stand before a path, and make it some other file's.
var prefixes = []string{"/srv/", "@site/", "../platform/"}

// drawLogs writes two logs whose numbers and file names repeat, and code with paths to their records.
func drawLogs(t *rapid.T, p project) (files []string) {
	number := rapid.IntRange(1, 4)
	slug := rapid.SampledFrom([]string{"oven", "flour"})
	status := rapid.SampledFrom([]string{"Accepted", "Accepted", "Proposed", "Rejected", "Implemented in May"})
	sentence := rapid.Custom(func(t *rapid.T) string {
		n := number.Draw(t, "other")
		folder := rapid.SampledFrom([]string{"", "old/", "../../pay/docs/adr/old/"}).Draw(t, "folder")
		other := rapid.SampledFrom([]string{
			fmt.Sprintf("ADR-%d", n),
			fmt.Sprintf("[it](%s%04d-%s.md)", folder, n, slug.Draw(t, "slug")),
		}).Draw(t, "mention")
		return rapid.SampledFrom([]string{
			"Supersedes ", "Supersedes ", "Superseded by ", "Amends ", "See ",
			"Extended by ADR 2, which adds keys. Superseded by ",
		}).Draw(t, "verb") + other
	})

	var code strings.Builder
	for _, dir := range []string{"docs/adr", "pay/docs/adr"} {
		for range rapid.IntRange(1, 5).Draw(t, "records") {
			layout := rapid.SampledFrom(layouts).Draw(t, "layout")
			name := fmt.Sprintf("%04d-%s%s", number.Draw(t, "number"), slug.Draw(t, "slug"), layout.ext)
			file := path.Join(dir, rapid.SampledFrom([]string{"", "", "core"}).Draw(t, "folder"), name)
			p.write(file, fmt.Sprintf(layout.text, "Baking", status.Draw(t, "status"), sentence.Draw(t, "sentence")))
			files = append(files, file)
			for _, prefix := range append(prefixes, "") {
				fmt.Fprintf(&code, "cat %s%s/%s\n", prefix, dir, name)
			}
		}
	}
	p.write("pay/go.mod", "module pay\n")
	p.write("build.sh", code.String())
	return files
}

func (p project) exit(ctx context.Context, args ...string) int {
	return cli.Run(ctx, cli.Env{Dir: p.dir, Rules: analyzers.All(), Stdout: io.Discard, Stderr: io.Discard}, args)
}

// contents returns the bytes of every file, and "/" for every folder.
func (p project) contents() map[string]string {
	all := map[string]string{}
	err := fs.WalkDir(os.DirFS(p.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		all[name] = "/"
		if err == nil && !entry.IsDir() {
			all[name] = p.read(name)
		}
		return err
	})
	if err != nil {
		p.Fatal(err)
	}
	return all
}

// standings returns how each record stands, and how it was decided.
func (p project) standings() map[string]string {
	all := map[string]string{}
	for r := range records.Open(p.dir).Records() {
		all[r.Path] = fmt.Sprint(r.Standing(), " ", r.Outcome())
	}
	return all
}

func TestFixNeverChangesWhatIsInForce(t *testing.T) {
	fixed := 0
	property(t, func(t *rapid.T, p project) {
		drawLogs(t, p)
		before := p.standings()
		old := p.contents()
		if p.exit(context.Background(), "check", "--fix") > 1 {
			t.Fatal("the check could not run")
		}
		if after := p.standings(); !maps.Equal(before, after) {
			t.Fatalf("before: %v\nafter:  %v", before, after)
		}
		now := p.contents()
		for _, prefix := range prefixes {
			if strings.Count(old["build.sh"], prefix) != strings.Count(now["build.sh"], prefix) {
				t.Fatalf("%s was lost:\n%s", prefix, now["build.sh"])
			}
		}
		if !maps.Equal(old, now) {
			fixed++
		}
	})
	if fixed == 0 {
		t.Error("nothing was ever fixed, so nothing was shown")
	}
}

// A failingWrite is a context that ends some steps after a write has begun.
type failingWrite struct {
	context.Context
	journal string
	left    atomic.Int64
}

func (w *failingWrite) Err() error {
	if _, err := os.Lstat(w.journal); err == nil && w.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

const undecided = "docs/adr/0008-salt.md"

// writers returns a call of every command that writes, in an order in which each can succeed.
func writers(record, other string) [][]string {
	return [][]string{
		{"check", "--fix-unsafe", "--write-baseline"},
		{"index"},
		{"new", "Proofing"},
		{"accept", other},
		{"reject", undecided, "--reason", "no"},
		{"abandon", undecided, "--reason", "no"},
		{"supersede", record, "--by", other},
		{"archive", record, "--reason", "old"},
		{"contract", "--upgrade"},
		{"migrate", other},
		{"consider", other, "--operator", "a", "--said", "fine", "--via", "chat"},
		{"concern", other, "--said", "slow", "--resolve", "a test"},
		{"init", "shop/docs/adr"},
	}
}

func fewerCases(t *testing.T, count string) {
	t.Helper()
	checks := flag.Lookup("rapid.checks").Value
	usual := checks.String()
	if err := checks.Set(count); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = checks.Set(usual) }) // it was accepted before
}

func TestWriterCompletesOrChangesNothing(t *testing.T) {
	fewerCases(t, "25") // each runs every writer
	failures := map[string]int{}
	property(t, func(t *rapid.T, p project) {
		file := rapid.SampledFrom(drawLogs(t, p))
		p.write(undecided, "# Salt\n\nStatus: Proposed\n")
		for _, args := range writers(file.Draw(t, "record"), file.Draw(t, "other")) {
			before := p.contents()
			ctx := &failingWrite{Context: context.Background(), journal: filepath.Join(p.dir, tree.Scratch("journal"))}
			ctx.left.Store(rapid.Int64Range(0, 12).Draw(t, "steps"))
			code := p.exit(ctx, args...)
			after := p.contents()

			writeFailed := ctx.left.Load() < 0
			if writeFailed {
				failures[args[0]]++
			}
			if writeFailed && code == 0 {
				t.Fatalf("%q failed to write, and exits 0", args)
			}
			if code != 0 && !maps.Equal(before, after) {
				t.Fatalf("%q exits %d, and changed the tree:\n%q\n%q", args, code, before, after)
			}
			for name := range after {
				if strings.HasSuffix(name, ".tmp") {
					t.Fatalf("%q left %s", args, name)
				}
			}
		}
	})
	for _, args := range writers("", "") {
		if failures[args[0]] == 0 {
			t.Errorf("%s never failed in a write, so nothing was shown", args[0])
		}
	}
}
