package find_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/adrvet/adrvet/internal/imports/find"
)

// describe gives an import as "name [flags] local=target…".
func describe(imp find.Import) string {
	words := []string{imp.Name}
	for _, flag := range []struct {
		isSet bool
		word  string
	}{
		{imp.Wildcard, "*"}, {imp.Global, "global"}, {imp.Inline, "inline"}, {imp.TypesOnly, "types"},
		{imp.InTest, "test"}, {imp.Scope != "", "in:" + imp.Scope},
	} {
		if flag.isSet {
			words = append(words, flag.word)
		}
	}
	for _, b := range imp.Binds {
		words = append(words, b.Local+"="+b.Target)
	}
	return strings.Join(words, " ")
}

var cases = []struct{ file, text, want string }{
	{"a.go", "package a\nimport (\n\t\"os\"\n\tx \"a/b\"\n)", "os; a/b"},

	{"a.py", "import a.b, c as d  # import no", "a.b a=a; c d=c"},
	{
		"a.py", "from ..a import (b,\n  c as d,  # e\n)\nfrom . import e\nfrom f import *",
		"..a b=..a.b; ..a d=..a.c; . e=.e; f *",
	},
	{"a.py", "from a \\\n  import b\nif x: import c; from d import e", "a b=a.b; c c=c; d e=d.e"},
	{"a.py", "def f():\n    '''import a'''\n    import b\n    s = 'import c'\n    important = 1", "b b=b"},
	{
		"a.py", "if t.TYPE_CHECKING:\n    from a import (b,\n)\n\n# c\n    import d\nelse:\n    import e",
		"a types b=a.b; d types d=d; e e=e",
	},
	{"a.py", "if not TYPE_CHECKING:\n    import a\nif TYPE_CHECKING or x:\n    import b", "a a=a; b b=b"},
	{"a.py", `importlib.import_module("a.b"); __import__('c'); import_module("d" + e); import_module(f"{g}")`, "a.b; c"},

	{"a.ts", `import a, { b as c, type D } from "m"; import * as n from 'n'; import "o"`, "m a=m c=m.b D=m.D; n n=n; o"},
	{
		"a.ts", `import type A from "a"; import { type B } from "b"; import type from "c"`,
		"a types A=a; b types B=b.B; c type=c",
	},
	{
		"a.ts", `export * from "a"; export type { B } from "b"; export * as c from "c"; export { d }; export type E = 1`,
		"a; b types; c",
	},
	{
		"a.ts", `import a = require("a"); let b: import("b").B; type C = typeof import("c"); import("d").then(f)`,
		"a a=a; b types; c types; d",
	},
	{
		"a.js", "const { a, b: c } = require('m'); const d = require(`n`).e; const f = await import('o')",
		"m a=m.a c=m.b; n d=n.e; o f=o",
	},
	{
		"a.js",
		"x.import('a'); x.require('b'); require('c' + d); import(`./${e}`); import.meta.url; ({ import: 1 }) // import 'f'",
		"",
	},
	{"a.tsx", `const a = <p>import b from "b", isn't it</p>; import("c")`, "c"},
	{"a.d.ts", `import { A } from "a"`, "a types A=a.A"},
	{"a.vue", "<template><p>import a from 'a'</p></template>\n<script setup>\nimport b from 'b'\n</script>", "b b=b"},

	{
		"A.java", "package p;\nimport a.B;\nimport static a.C.d;\nimport e.*;\nclass A { f.G g = h().i.j; }",
		"a.B B=a.B; a.C.d d=a.C.d; e *; f.G inline",
	},
	{"a.kt", "package p\nimport a.`in`.B as C\nimport d.*\nfun f() = \"e.F ${g.H}\"", "a.in.B C=a.in.B; d *; g.H inline"},

	{
		"a.cs", "global using A.B;\nusing static C.D;\nusing E = F.G<int>;\nusing var h = I();",
		"A.B * global; C.D *; F.G E=F.G",
	},
	{
		"a.cs", "namespace N { using A; class B { void C() { using (d) { global::E.F(); } } } }",
		"A * in:N; E.F inline in:N",
	},

	{
		"a.rs", "use a::{self, b::{c as d, *}, r#e};\nextern crate f as g;",
		"a a=a; a::b::c d=a::b::c; a::b *; a::e e=a::e; ::f g=f",
	},
	{"a.rs", "fn f() { a::b(); Vec::<u8>::new(); ::c::d!(); } // e::f", "a::b inline; ::c::d inline"},
	{"a.rs", `const A: &str = r#"use a::b;"#; use c;`, "c c=c"},
	{"a.rs", "#[cfg(test)]\nmod tests { use super::*; }\nuse crate::a;", "super * test in:tests; crate::a a=crate::a"},
}

func TestImports(t *testing.T) {
	for _, c := range cases {
		found := find.Imports(c.file, c.text)
		var got []string
		for _, imp := range found.Imports {
			got = append(got, describe(imp))
		}
		if strings.Join(got, "; ") != c.want || found.Fault != nil {
			t.Errorf("%s\n got %s (fault: %v)\nwant %s", c.text, strings.Join(got, "; "), found.Fault, c.want)
		}
	}
}

func TestDeclarations(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"A.java", "package p.q; @B(C.class) public class A { class Inner {} } enum D {}", "p.q.A p.q.D"},
		{"a.kt", "package p\nenum class A(val b: Int)\nfun <T> List<T>.second() = 1\nval c = 2", "p.A p.second p.c"},
		{
			"a.cs", "namespace N;\nrecord struct A;\nclass B<T> where T : class { static void C<U>(this U u) {} }",
			"N.A N.B N.C",
		},
		{"a.cs", "namespace N;\npublic delegate Task<(int, int)> A<T>(T t);", "N.A"},
		{"a.cs", "namespace N { namespace M { class A {} } class B {} }", "N.M.A N.B"},
	} {
		var got []string
		for _, d := range find.Imports(c.file, c.text).Declares {
			got = append(got, d.Package+"."+d.Name)
		}
		if !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%s declares %v, want %s", c.text, got, c.want)
		}
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct{ file, before, after string }{
		{"a.py", "x = \"\"", "\"open\nimport a\n"},
		{"a.py", "import a\n", "from b import\n"},
		{"a.ts", "let a = ", "`open\nimport 'a'"},
		{"a.rs", "use a;\n", "/* /* */ use b;"},
		{"A.java", "import a.B;\n", "/* import c.D;"},
		{"a.go", "package a\nimport ", "5"},
	} {
		if fault := find.Imports(c.file, c.before+c.after).Fault; fault == nil || fault.Offset != len(c.before) {
			t.Errorf("%q has the fault %v, want one at %d", c.before+c.after, fault, len(c.before))
		}
	}
}

func TestAnImportFarFromTheTopIsFound(t *testing.T) {
	filler := strings.Repeat("a = f(1)\n", 50)
	for _, c := range []struct{ file, text string }{
		{"a.py", "from m import (  # )\n" + strings.Repeat("    # a note\n", 50) + "b)"},
		{"a.py", "importlib.import_module(\n'm')"},
		{"a.ts", "export {\n" + strings.Repeat("b,\n", 100) + "} from\n'm'"},
		{"a.js", "require /* it */ ('m')"},
	} {
		found := find.Imports(c.file, filler+c.text+"\n"+filler)
		if len(found.Imports) != 1 || found.Imports[0].Name != "m" || found.Fault != nil {
			t.Errorf("%s has %+v", c.text, found)
		}
	}
}

func FuzzGo(f *testing.F)        { fuzz(f, "a.go") }
func FuzzPython(f *testing.F)    { fuzz(f, "a.py") }
func FuzzScript(f *testing.F)    { fuzz(f, "a.ts", "a.jsx") }
func FuzzComponent(f *testing.F) { fuzz(f, "a.vue", "a.astro") }
func FuzzJVM(f *testing.F)       { fuzz(f, "a.java", "a.kt") }
func FuzzCSharp(f *testing.F)    { fuzz(f, "a.cs") }
func FuzzRust(f *testing.F)      { fuzz(f, "a.rs") }

// fuzz gives a scanner every language's cases, and wants it to end with positions that lie in the text.
func fuzz(f *testing.F, files ...string) {
	for _, c := range cases {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, file := range files {
			found := find.Imports(file, text)
			for _, imp := range found.Imports {
				isInside := 0 <= imp.Statement.Start && imp.Statement.Start <= imp.Start && imp.Statement.End <= len(text)
				if !isInside || imp.Start >= imp.End || imp.End > imp.Statement.End {
					t.Errorf("%s: %+v is out of place", file, imp)
				}
			}
			if found.Fault != nil && (found.Fault.Offset < 0 || found.Fault.Offset > len(text)) {
				t.Errorf("%s: %+v is out of place", file, found.Fault)
			}
		}
	})
}
