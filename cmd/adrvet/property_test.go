package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

type files = map[string]string

// A promise is a line, some files that keep it, and an edit that breaks it.
// DIR stands for its folder, which the names of the files start from, and WORD for a name.
type promise struct {
	line   string
	kept   files
	breach files // an empty text deletes the file
}

const (
	goStore   = "package store\n\nfunc Drop() {}\n\ntype Disk struct{}\n\nfunc (Disk) WORD() {}\n"
	goImports = "import _ \"example.com/m/DIR/store\"\n"
)

// promises has each kind of line at least once.
var promises = []promise{
	{
		line:   "forbid import ./DIR/store in DIR/web",
		kept:   files{"store/s.go": goStore, "web/w.go": "package web\n", "web/w_test.go": "package web\n\n" + goImports},
		breach: files{"web/more.go": "package web\n\n" + goImports},
	},
	{
		line:   "require import ./DIR/store in DIR/web",
		kept:   files{"store/s.go": goStore, "web/w.go": "package web\n\n" + goImports},
		breach: files{"web/w.go": "package web\n\n// " + goImports},
	},
	{
		line: "forbid dependency ./DIR/store in DIR/web",
		kept: files{
			"store/s.go": goStore,
			"app/a.go":   "package app\n",
			"web/w.go":   "package web\n\nimport _ \"example.com/m/DIR/app\"\n",
		},
		breach: files{"app/a.go": "package app\n\n" + goImports},
	},
	{
		line:   "forbid use ./DIR/store.Drop in DIR",
		kept:   files{"store/s.go": goStore, "w.go": "package web\n\n// store.Drop\nfunc Drop() {}\n"},
		breach: files{"more.go": "package web\n\nimport db \"example.com/m/DIR/store\"\n\nvar _ = db.Drop\n"},
	},
	{
		line:   "forbid use ./DIR/store.Disk.WORD in DIR",
		kept:   files{"store/s.go": goStore, "w.go": "package web\n\nvar _ = struct{ WORD int }{}.WORD\n"},
		breach: files{"w_plan9.go": "package web\n\nimport \"example.com/m/DIR/store\"\n\nvar _ = new(store.Disk).WORD\n"},
	},
	{
		line:   "require value ./DIR.WORD = 3*4",
		kept:   files{"v.go": "package v\n\nconst WORD = 12\n"},
		breach: files{"v.go": "package v\n\nconst WORD = 13\n"},
	},
	{
		line:   `require members ./DIR.WORD = "on"`,
		kept:   files{"m.go": "package m\n\ntype WORD string\n\nconst On WORD = \"on\"\n"},
		breach: files{"more.go": "package m\n\nconst Off WORD = \"off\"\n"},
	},
	{
		line:   "require implements ./DIR/store.Disk ./DIR.Port",
		kept:   files{"store/s.go": goStore, "p.go": "package p\n\ntype Port interface{ WORD() }\n"},
		breach: files{"p.go": "package p\n\ntype Port interface{ WORD() error }\n"},
	},
	{
		line:   "forbid module example.org/WORD in DIR",
		kept:   files{"go.mod": "module example.com/tool\n\n// require example.org/WORD v1.0.0\n"},
		breach: files{"go.mod": "module example.com/tool\n\nrequire example.org/WORD v1.0.0\n"},
	},
	{
		line:   "forbid file *.sql in DIR",
		kept:   files{"WORD.sql.md": "Notes\n"},
		breach: files{"WORD.sql": "SELECT 1;\n"},
	},
	{
		line:   "require file {a,WORD}.md in DIR",
		kept:   files{"a.md": "Notes\n", "WORD.md": "Notes\n"},
		breach: files{"WORD.md": ""},
	},
	{
		line:   `forbid text /WORD_\d+/ in DIR`,
		kept:   files{"a.txt": "WORD_x\n"},
		breach: files{"deep/b.html": "<p>WORD_12</p>\n"},
	},
	{
		line:   `require matches /^WORD_(\w+)/ in DIR = A, B`,
		kept:   files{"s.py": "WORD_A = 1\nWORD_B = 2\n"},
		breach: files{"t.py": "WORD_C = 3\n"},
	},
	{
		line:   "forbid import WORD in DIR without types",
		kept:   files{"a.ts": "import type { A } from 'WORD'\nimport b from 'WORD-es'\n"},
		breach: files{"b.ts": "export const load = () => import('WORD/fp')\n"},
	},
	{
		line:   "forbid import com.example.WORD in DIR",
		kept:   files{"A.java": "// import com.example.WORD;\nclass A {}\n"},
		breach: files{"B.java": "import com.example.*;\nclass B { WORD field; }\n"},
	},
	{
		line:   "forbid dependency ./DIR/db.py in DIR/web.py",
		kept:   files{"__init__.py": "\n", "db.py": "\n", "app.py": "\n", "web.py": "from . import app\n"},
		breach: files{"app.py": "def load():\n    from . import db\n"},
	},
	{
		line:   "forbid use clock.WORD in DIR",
		kept:   files{"a.py": "import clock\nprint('clock.WORD')  # clock.WORD\n"},
		breach: files{"b.py": "import clock as c\nc.WORD()\n"},
	},
	{
		line:   `forbid code "unsafe { WORD" in DIR`,
		kept:   files{"lib.rs": "// unsafe { WORD() }\n#[cfg(test)]\nfn t() { unsafe { WORD() } }\n"},
		breach: files{"lib.rs": "fn f() {\n    unsafe {\n        WORD()\n    }\n}\n"},
	},
	{
		line:   `require code "sealed class" in each DIR/*.cs`,
		kept:   files{"A.cs": "sealed class A {}\n"},
		breach: files{"WORD.cs": "/* sealed class */ class WORD {}\n"},
	},
	{
		line:   "require file README.md in each DIR/*",
		kept:   files{"a/README.md": "Notes\n"},
		breach: files{"WORD/main.py": "\n"},
	},
	{
		line:   "require module view >= 19 in DIR",
		kept:   files{"package.json": `{"dependencies": {"view": "^19.1.0"}}`},
		breach: files{"package.json": `{"dependencies": {"view": ">=18"}}`},
	},
	{
		line:   "limit modules to nothing in DIR without dev",
		kept:   files{"Cargo.toml": "[package]\nname = \"core\"\n[dev-dependencies]\nWORD = \"1\"\n"},
		breach: files{"Cargo.toml": "[package]\nname = \"core\"\n[dependencies]\nWORD = \"1\"\n"},
	},
	{
		line:   "require setting options.WORD = true in DIR/config.yaml",
		kept:   files{"config.yaml": "options:\n  WORD: true\n"},
		breach: files{"config.yaml": "options:\n  # WORD: true\n  other: true\n"},
	},
	{
		line:   "limit imports to shapes in DIR",
		kept:   files{"a.ts": "import 'shapes'\nimport 'node:fs'\nimport './b'\n", "b.ts": "\n"},
		breach: files{"b.ts": "const w = require('WORD')\n"},
	},
	{
		line:   "layers DIR/web > DIR/store",
		kept:   files{"store/s.go": goStore, "web/w.go": "package web\n", "web/api/a.go": "package api\n\n" + goImports},
		breach: files{"store/more.go": "package store\n\nimport _ \"example.com/m/DIR/web\"\n"},
	},
	{
		line:   "forbid cycles among DIR/*",
		kept:   files{"a/one.ts": "import '../b/two'\n", "a/three.ts": "\n", "b/two.ts": "\n"},
		breach: files{"b/two.ts": "export * from '../a/three'\n"},
	},
}

// The frames are a record in each markup, given its number and its line.
var frames = map[string]string{
	".md":   "# %d. Rule\n\nStatus: Accepted\n\n```adrvet\n%s\n```\n",
	".adoc": "= %d. Rule\n\nStatus: Accepted\n\n[source,adrvet]\n----\n%s\n----\n",
	".rst":  "%d. Rule\n========\n\nStatus: Accepted\n\n.. code-block:: adrvet\n\n   %s\n",
}

// TestAPlantedBreachIsReported makes a repository that keeps every promise, and breaks them in two random halves.
// Each time, check and go vet must report exactly the lines that are broken.
func TestAPlantedBreachIsReported(t *testing.T) {
	t.Parallel()
	vet := goDrivers[slices.IndexFunc(goDrivers, func(d goDriver) bool { return d.name == "vet" })]
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 20))
			p := &project{T: t, dir: t.TempDir(), driver: vet, strict: true}
			p.write("go.mod", "module example.com/m\n\ngo 1.24\n")
			var breakers []func() string
			for i, promise := range promises {
				breakers = append(breakers, p.promise(random, i+1, promise))
			}
			p.expectBroken(nil)

			random.Shuffle(len(breakers), func(i, j int) { breakers[i], breakers[j] = breakers[j], breakers[i] })
			var broken []string
			for half := range slices.Chunk(breakers, (len(breakers)+1)/2) {
				for _, plant := range half {
					broken = append(broken, plant())
				}
				p.expectBroken(broken)
			}
		})
	}
}

// promise writes a record and the files that keep it. It returns a function that breaks the line, and quotes it.
func (p *project) promise(random *rand.Rand, number int, promise promise) (plant func() string) {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	dir := path.Join(pick("", "src", "internal/core", "lib/spec", "build"), fmt.Sprint("part", number))
	word := pick("Ledger", "Quota", "Tariff", "Latest") + fmt.Sprint(random.IntN(100))
	fill := strings.NewReplacer("DIR", dir, "WORD", word, "\n", pick("\n", "\n", "\r\n")).Replace
	put := func(set files) {
		for name, text := range set {
			if name = path.Join(dir, fill(name)); text == "" {
				p.remove(name)
			} else {
				p.write(name, fill(text))
			}
		}
	}
	markup := pick(slices.Sorted(maps.Keys(frames))...)
	p.write(fmt.Sprintf("docs/adr/%04d-rule%s", number, markup), fill(fmt.Sprintf(frames[markup], number, promise.line)))
	put(promise.kept)
	return func() string {
		put(promise.breach)
		return fill(promise.line)
	}
}

var brokenLine = regexp.MustCompile("says `(.*)` \\(violation\\)$")

// expectBroken requires violations of all these lines and no other finding, from check and from the driver.
func (p *project) expectBroken(lines []string) {
	p.Helper()
	want := slices.Sorted(slices.Values(lines))
	for _, command := range [][]string{{"adrvet", "check", "--verbose"}, append(p.driver.command(p), "./...")} {
		findings, code, output := p.run(command...)
		for i, finding := range findings {
			if m := brokenLine.FindStringSubmatch(finding); m != nil {
				findings[i] = m[1]
			}
		}
		slices.Sort(findings)
		if !slices.Equal(slices.Compact(findings), want) || code != min(len(want), 1) {
			p.Fatalf("want violations of:\n%s\n%v exits %d with:\n%s", strings.Join(want, "\n"), command, code, output)
		}
	}
}
