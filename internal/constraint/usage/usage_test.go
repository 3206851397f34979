package usage_test

import (
	"io/fs"
	"testing"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/constraint/usage"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/imports"
	"github.com/adrvet/adrvet/internal/lang"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// FuzzUses holds that every use lies within its file. What counts as one is tested in package verify.
func FuzzUses(f *testing.F) {
	f.Add("from . import a as b\nfrom .. import *\nb.b(a=1)")
	f.Add("const { b } = require('a/'); const { b: c } = a\na?.b")
	f.Add(`use super::{a::*, a as b}; a::<b::a>::b!(r#"a"#)`)
	f.Add("global using a; using b = a.b<a>; import static a.*; a<b>.b().a")
	f.Add("<script>import b from 'a'\nb.b</script>")
	f.Fuzz(func(t *testing.T, code string) {
		for _, name := range []string{"a.py", "a.tsx", "a.vue", "a.kt", "a.cs", "a.rs", "a.go"} {
			text := source.Decode(name, []byte(code))
			files := records.Source{Read: func(string, int64) (*source.File, error) { return nil, fs.ErrNotExist }}
			graph := imports.New(files, func() gofiles.Modules { return nil }, &imports.Scans{})
			file := usage.Read(graph, text, lang.Of(name).Read(text.Text))
			for _, chain := range []constraint.Chain{
				{Text: "b", Words: []string{"b"}},
				{Text: "a::b", Words: []string{"a", "b"}},
				{Text: "./a.b", From: constraint.Package{Local: true}, Words: []string{"b"}},
			} {
				wanted := usage.NewName(chain, func(string) bool { return true })
				for _, span := range append(file.Uses(wanted), file.Imports(wanted)...) {
					if span.Start < 0 || span.Start > span.End || span.End > len(text.Text) {
						t.Errorf("%s uses %s at %v", name, chain, span)
					}
				}
			}
		}
	})
}
