package constraint

import (
	"fmt"
	"strings"
	"testing"
)

// model prints what a line was read as.
func model(c *Constraint) string {
	var parts []string
	add := func(has bool, format string, args ...any) {
		if has {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	add(true, "%s/%s", c.Verb, c.Kind)
	for _, pkg := range c.Packages {
		add(true, "(%s%s)", pkg.Path, pkg.Version)
	}
	for _, chain := range c.Chains {
		add(true, "%s%v", chain.From.Path, chain.Words)
	}
	for _, key := range c.Keys {
		add(true, "%v%s", key.Segments, key.Value)
	}
	for _, pattern := range c.Patterns {
		add(true, "/%s/", pattern.Regexp)
	}
	add(c.Names != nil, "go%v", c.Names)
	add(c.Files != nil, "%v", c.Files)
	add(c.Layers != nil, "%v", c.Layers)
	add(c.Each, "each")
	add(c.In != nil, "in%v", c.In)
	add(c.Except != nil, "except%v", c.Except)
	add(c.WithTests, "+tests")
	add(c.WithoutTypes, "-types")
	add(c.WithoutDev, "-dev")
	add(c.doubt != nil, "doubt")
	return strings.Join(parts, " ")
}

func TestGrammar(t *testing.T) {
	for _, test := range [][2]string{
		{"forbid import orm ./src/db in web without types", "forbid/import (orm) (src/db) in[web] -types"},
		{`forbid dependency node:fs "#db/x" @a/b`, "forbid/dependency (node:fs) (#db/x) (@a/b)"},
		{"forbid import std::{fs,net}", "forbid/import (std::fs) (std::net)"},
		{"forbid import a #db/client", "forbid/import (a) doubt"},
		{"forbid import a #12 # db/client", "forbid/import (a)"},
		{"forbid use eval console.log a::b!", "forbid/use [eval] [console log] [a b] go[console.log]"},
		{"forbid use node:fs.open ./a/b.c", "forbid/use node:fs[open] a/b[c] go[./a/b.c]"},
		{`forbid code "a  \n b" /c+/ except x`, "forbid/code /a b/ /c+/ except[x]"},
		{"require module a b>=19 in x without dev with tests", "require/module (a) (b >= 19) in[x] +tests -dev"},
		{"forbid module {a,g:b}<v1.4.0-rc.1", "forbid/module (a < v1.4.0-rc.1) (g:b < v1.4.0-rc.1)"},
		{`require setting a.*."b c.d"<=3 in each p/*`,
			"require/setting [{a false} {* true} {b c.d false}] <= 3 each in[p/*]"},
		{`forbid setting "*" = "a > b" c`, `forbid/setting [{* false}] = "a > b" [{c false}]`},
		{"require file {a,b{c,d}}.md in ./each", "require/file [a.md bc.md bd.md] in[./each]"},
		{`forbid file {{name}} a/\[id\] in without a>b each`, `forbid/file [{{name}} a/\[id\]] in[without a>b each]`},
		{"limit imports to zod ./shared in a", "limit/imports (zod) (shared) in[a]"},
		{"limit modules to nothing without dev", "limit/modules -dev"},
		{"layers a>b|c > d except e without types", "layers/layers [[a] [b c] [d]] in[a b c d] except[e] -types"},
		{"forbid cycles among src/* with tests", "forbid/cycles in[src/*] +tests"},
	} {
		c, fault := parseLine(".", test[0])
		if fault != nil {
			t.Errorf("%s: %s", test[0], fault.message)
		} else if got := model(c); got != test[1] {
			t.Errorf("%s:\n got %s\nwant %s", test[0], got, test[1])
		}
	}
}

func TestRefusals(t *testing.T) {
	for line, want := range map[string]string{
		"forbid file “a.env” in web":         "curly quotes",
		`forbid text "a” in web`:             "curly quote",
		"forbid file a\u00a0in\u00a0web":     "no-break space",
		`forbid file web\a.env`:              "backslash",
		`forbid file "web\new"`:              "backslash",
		`forbid import .\web`:                "backslash",
		"forbid module x.org/a v1.4.0":       "is a version",
		"forbid module @a/b@2":               "write @a/b = 2",
		"forbid module g:a:1.0":              "write g:a = 1.0",
		"forbid module a == 1":               `one "="`,
		"require module a >= ^1":             "not a version",
		"require module a >= in web":         "must be followed",
		"require setting a >= high":          "not a number",
		"require setting a..b":               "not a key",
		"forbid import #db/client in web":    `write "#db/client"`,
		"forbid import a without dev":        "without types",
		`forbid text "a" in b without types`: "without types",
		"require file a in each":             "./each",
		"limit imports zod":                  "write limit imports to",
		"limit imports to nothing zod":       "cannot stand here",
		"layers a":                           "one layer",
		"layers a b":                         "cannot stand here",
		"layers a > > b":                     "followed by a place",
		"layers a > b > ./a":                 "listed twice",
		"require cycles among a":             "cannot require",
		"forbid cycles in a":                 "among",
		"forbid use a.b(c)":                  "not a name",
	} {
		if _, fault := parseLine(".", line); fault == nil || !strings.Contains(fault.message, want) {
			t.Errorf("%s: got %+v, want %q", line, fault, want)
		}
	}
}

// Baselines store keys, and a lift line is compared by its key.
func TestKeys(t *testing.T) {
	for line, want := range map[string]string{
		"require value ./a.B=1<<3|2":       "require value ./a.B = 1<<3|2",
		"require file {a,b}.md,c":          "require file {a,b}.md , c",
		"forbid module a in b>c":           "forbid module a in b>c",
		"lift ADR-1 layers a>b|c":          "lift ADR-1 layers a > b | c",
		"lift ADR-1 require module a>=1.2": "lift ADR-1 require module a >= 1.2",
	} {
		if c, fault := parseLine(".", line); fault != nil || c.Key() != want {
			t.Errorf("%s: got %+v and %+v, want %q", line, c, fault, want)
		}
	}
}
