package imports_test

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/imports"
	"github.com/adrvet/adrvet/internal/imports/resolve"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

func graphOf(files map[string]string) *imports.Graph {
	src := records.Source{Listing: source.Listing{Files: slices.Sorted(maps.Keys(files))}}
	src.Read = func(file string, _ int64) (*source.File, error) {
		text, exists := files[file]
		if !exists {
			return nil, fs.ErrNotExist
		}
		return source.Decode(file, []byte(text)), nil
	}
	modules := func() gofiles.Modules { return gofiles.FindModules(src.Files, src.Read) }
	return imports.New(src, modules, &imports.Scans{})
}

var origins = map[resolve.Origin]string{
	resolve.External: "library ", resolve.Standard: "standard ", resolve.Absent: "absent ",
	resolve.Unknown: "unknown ", resolve.Guessed: "guess ",
}

// describe gives a file of the repository by its path, and anything else by its origin and its last name.
func describe(e *imports.Edge) string {
	if e.Path != "" {
		return origins[e.Origin] + e.Path
	}
	return origins[e.Origin] + e.Names[len(e.Names)-1]
}

// TestEdges reads repositories in which each line that imports something ends in a comment, "=> what it leads to".
func TestEdges(t *testing.T) {
	archives, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(archives) == 0 {
		t.Fatal("no test data", err)
	}
	for _, name := range archives {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			files := map[string]string{}
			for _, f := range archive.Files {
				files[f.Name] = string(f.Data)
			}
			compareEdges(t, files)
		})
	}
}

func compareEdges(t *testing.T, files map[string]string) {
	t.Helper()
	graph := graphOf(files)
	got := map[string][]string{} // by line
	for file := range files {
		for _, e := range graph.Of(file).Edges {
			line := fmt.Sprint(e.Pos().Filename, ":", e.Pos().Line)
			got[line] = append(got[line], describe(e))
		}
	}
	for file, text := range files {
		for i, code := range strings.Split(text, "\n") {
			line := fmt.Sprint(file, ":", i+1)
			_, want, _ := strings.Cut(strings.TrimSuffix(code, " -->"), " => ")
			if said := strings.Join(slices.Compact(slices.Sorted(slices.Values(got[line]))), ", "); said != want {
				t.Errorf("%s: %s\n\tleads to %s", line, code, cmp.Or(said, "nothing"))
			}
		}
	}
}

// FuzzGraph resolves any code against any settings.
func FuzzGraph(f *testing.F) {
	f.Add(`import "#a"; import "@/a"; import "a/b"`, `{"name": "a", "imports": {"#a": "a"}, "extends": "./tsconfig"}`)
	f.Add("#[path = \"lib.rs\"] mod a; use a::a::super::*;", "[package]\nname = 'a'\n[dependencies]\na = {path = '.'}")
	f.Add("from ... import a\nimport a.b", "[project]\ndependencies = ['a']")
	f.Add("package a.b; import a.b.*; using a.b; namespace a.b { class C { a.b.R d; } }", "<Project/>")
	f.Fuzz(func(t *testing.T, code, settings string) {
		files := map[string]string{}
		for file := range strings.FieldsSeq("package.json tsconfig.json pyproject.toml Cargo.toml a.csproj go.mod") {
			files[file] = settings
		}
		for file := range strings.FieldsSeq("a.go a.py a/b.py a.ts a.java a.kt a.cs b.cs src/lib.rs src/a.rs") {
			files[file] = code
		}
		graph := graphOf(files)
		for file := range files {
			for _, e := range graph.Of(file).Edges {
				if _, exists := files[e.Pos().Filename]; !exists || e.Label() == "" {
					t.Errorf("%s has an edge with no position or no end: %+v", file, e)
				}
			}
		}
	})
}
