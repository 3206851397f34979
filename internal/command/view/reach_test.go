package view

import (
	"strings"
	"testing"

	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/records/source"
)

// Each line of a case begins with the numbers that govern it.
func TestGoverning(t *testing.T) {
	for name, text := range map[string]string{
		"a.go": `1    |// Package a follows ADR-1.
1    |package a
1    |
12   |// F follows ADR-2.
12   |func F() {
12   |	x := ~
12   |flush left
12   |~
12   |
12   |	use(x)
12   |}
134  |func G() {
13   |	// ADR-3
13   |	if a {
13   |		b()
13   |	}
14   |	c() // ADR-4
134  |	d()
134  |}
1    |
15   |const (
15   |	// ADR-5
15   |	A = 1
1    |
1    |	B = 2
1    |)`,
		"a.py": `1    |# ADR-1
1    |@cached
1    |def f():
1    |    pass
     |
23   |class C:
23   |    """Holds things.
23   |
23   |    See ADR-2."""
23   |    def g(
23   |        self,
23   |    ) -> int:
23   |        """ADR-3"""
23   |        return 1
2    |
2    |    def h(self): pass`,
		"a.md": `1    |One paragraph
1    |cites ADR-1.
     |
     |Another does not.`,
		"a.yaml": `     |first: 1
1    |jobs: # ADR-1
1    |  test: true
     |last: 1`,
	} {
		t.Run(name, func(t *testing.T) {
			var code strings.Builder
			var want []string
			for line := range strings.Lines(strings.ReplaceAll(text, "~", "`")) {
				numbers, rest, _ := strings.Cut(line, "|")
				want = append(want, strings.TrimSpace(numbers))
				code.WriteString(rest)
			}
			f := &cite.File{File: scan.New(source.Decode(name, []byte(code.String())))}
			for _, id := range f.IDs() {
				f.Citations = append(f.Citations, cite.Citation{ID: id, File: f})
			}
			for i := range want {
				got := ""
				for _, c := range Governing(f, i+1) {
					got += c.Number
				}
				if got != want[i] && strings.TrimSpace(f.Line(i+1)) != "" {
					t.Errorf("line %d, %q: governed by %q, want %q", i+1, f.Line(i+1), got, want[i])
				}
			}
		})
	}
}

func TestLinePatterns(t *testing.T) {
	for _, c := range []struct {
		line                   string
		isPreamble, isFunction bool
	}{
		{line: "package a", isPreamble: true},
		{line: "'use strict';", isPreamble: true},
		{line: "func F() {", isFunction: true},
		{line: "pub(crate) async fn f() {", isFunction: true},
		{line: "user = define()"},
	} {
		if got := preamble().MatchString(c.line); got != c.isPreamble {
			t.Errorf("%s: preamble is %v", c.line, got)
		}
		if got := opensFunction().MatchString(c.line); got != c.isFunction {
			t.Errorf("%s: opensFunction is %v", c.line, got)
		}
	}
}
