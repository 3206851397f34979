package outline

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// sketch writes blocks briefly: "h2(Status) list[item[p(a)]]".
func sketch(blocks []*Block) string {
	names := []string{"p", "h", "code", "comment", "rule", "row", "list", "item", "table", "quote", "html"}
	var parts []string
	for _, b := range blocks {
		part := names[b.Kind]
		switch {
		case b.Kind == Heading:
			part += fmt.Sprint(b.Level)
		case b.Language != "":
			part += ":" + b.Language
		case b.Header || b.Unclosed:
			part += "!"
		}
		if text := strings.TrimSpace(b.Text()); text != "" {
			part += "(" + text + ")"
		}
		if b.Children != nil {
			part += "[" + sketch(b.Children) + "]"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

// In these, three apostrophes stand for a fence.
var layouts = map[string]map[string]string{
	"a.md": {
		"## Status ##":                        "h2(Status)",
		"Status\n------":                      "h2(Status)",
		"##Status\n#12\n#tag":                 "h2(Status) p(#12 #tag)",
		"A: b\nC: d\n---":                     "p(A: b C: d) rule",
		"    ## Status":                       "code(## Status)",
		"'''\n## Status\n'''":                 "code(## Status)",
		"~~~ {.go} `x`\na":                    "code:go(a)",
		"'''\na":                              "code!(a)",
		"> '''\n> a\n\nb":                     "quote[code(a)] p(b)",
		"- a\n  b\n  1. c\n- d":               "list[item[p(a b) list[item[p(c)]]] item[p(d)]]",
		"a\nb | c\n-|-\n| d |\ne":             "p(a) table[row!(b | c) row(| d |)] p(e)",
		"<!-- a\n# b -->c":                    "comment p(c)",
		"<div>\n  ## Status\n</div>":          "html[p(<div>) h2(Status) p(</div>)]",
		"<pre>\n# a\n\n# b\n</pre>":           "code(<pre> # a  # b </pre>)",
		"!!! note\n\n    '''go\n    '''\n\na": "quote[code:go] p(a)",
		"[^1]: a\n\n    b":                    "quote[p(a) p(b)]",
		"---\na: b\n---\n# c":                 "h1(c)",
	},
	"a.mdx": {
		"<Note>\n'''go\na\n'''\n</Note>":     "p(<Note>) code:go(a) p(</Note>)",
		"<Tab>\n\n    '''go\n    a\n    '''": "p(<Tab>) code:go(a)",
		"{/*\n\n# a\n\n*/}\n\n{/* b */} c":   "comment p({/* b */} c)",
	},
	"a.adoc": {
		"= A\n:status: done\n\n== B ==":                 "h1(A) p(:status: done) h2(B)",
		"Décision\n---------\n\na":                      "h2(Décision) p(a)",
		"Run this:\n----\n== a\n----":                   "p(Run this:) code(== a)",
		"[#id,go]\n.A title\n\n----\na\n----":           "code:go(a)",
		"[source,subs=none,language='go']\na\n\nb":      "code:go(a) p(b)",
		":source-language: go\n\n[source]\n--\na\n--":   "p(:source-language: go) code:go(a)",
		"[literal,go]\n....\na\n....":                   "code(a)",
		"|===\na|[source,go]\n----\na\n----\n|===":      "rule code:go(a) rule",
		"////\n== a\n////\n// b\n[comment]\n--\nc\n--":  "comment comment comment",
		"====\n'''go\na\n'''\n====":                     "rule code:go(a) rule",
		"* a\n** b\n\n* d\n\n e":                        "list[item[p(a) list[item[p(b)]]] item[p(d)]] code(e)",
		"------\n[source,go]\n----\na\n----\n------\nb": "code([source,go] ---- a ----) p(b)",
	},
	"a.rst": {
		"- .. code:: go\n\n     a":                      "list[item[code:go(a)]]",
		"- So::\n\n    .. code:: go":                    "list[item[p(So::) code(.. code:: go)]]",
		"===\n A\n===\n\nB\n===\n\nC\n'''''\n\nD\n===":  "h1(A) h2(B) h3(C) h2(D)",
		".. Code-Block :: go\n   :name: x\n\n   a\n\nb": "code:go(a) p(b)",
		".. code::\n   go\n\n   a":                      "code:go(a)",
		".. note:: a\n\n  .. code:: go\n\n\tb":          "quote[p(a) code:go(b)]",
		"So::\n\n  .. code:: go\n\n    a\n\nb":          "p(So::) code(.. code:: go    a) p(b)",
		".. TODO: a\n\n   .. code:: go":                 "comment",
		"..\n\n   a":                                    "comment quote[p(a)]",
		".. raw:: html\n\n   a":                         "code(a)",
		"- a\n  b\n\n  #. c\n\n- d":                     "list[item[p(a b) list[item[p(c)]]] item[p(d)]]",
	},
}

func TestBlocks(t *testing.T) {
	for file, texts := range layouts {
		for text, want := range texts {
			text = strings.NewReplacer("'''''", "`````", "'''", "```").Replace(text)
			if got := sketch(Read(file, text).Blocks); got != want {
				t.Errorf("%q in %s\n got %s\nwant %s", text, file, got, want)
			}
		}
	}
}

func TestSections(t *testing.T) {
	const text = "Top\n# A\n\na\n### B\n> # Quoted\n\nC\n-\nc\n# D"
	p := Read("a.md", text)
	var got []string
	for _, s := range append([]*Section{p.Preamble()}, p.Sections...) {
		got = append(got, fmt.Sprintf("%s %q %d", s.Text, text[s.Own().Start:s.Own().End], len(s.Children)))
	}
	want := []string{` "Top\n" 0`, `A "\na\n" 2`, `B "> # Quoted\n\n" 0`, `C "c\n" 0`, `D "" 0`}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if s := p.SectionAt(strings.Index(text, "c\n")); s.Text != "C" || s.Parent.Text != "A" {
		t.Errorf("the text of C is in %+v", s)
	}
}

func TestData(t *testing.T) {
	const text = "[adr]\ndecision = \"\"\"\nWe \\\"poll\\\".\n\n# Rules\n- a\n\"\"\"\nnotes = 'b'\n"
	f := source.Decode("a.toml", []byte(text))
	values, _ := node.TOML(f, 0, len(f.Text))
	p := OfData(f.Text, values)
	if got, want := sketch(p.Blocks), `h2(decision) p(We "poll".) h3(Rules) list[item[p(a)]] h2(notes) p(b)`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if line := f.Pos(p.Sections[1].Start).Line; line != 5 {
		t.Errorf("the heading is at line %d, want 5", line)
	}
}

func TestProse(t *testing.T) {
	p := Read("a.md", "a <!-- b -->\n```\nc\n```\n<!-- d\n-->e\n\n    f")
	if got, want := p.ProseText(p.Span), "a \n\n\n\n\ne\n\n    f"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLinks(t *testing.T) {
	for _, test := range []struct{ file, text, want string }{
		{"a.md", "[x](a.md#top \"Title\") and ![y\nz](<b c.png>)", "a.md b c.png"},
		{"a.md", "> - [![x](a.png)](b_(1).md)", "a.png b_(1).md"},
		{"a.md", "[x]: a.md\n[^1]: b.md", "a.md"},
		{"a.md", "<p>\n<img src=\"a.png\">\n</p>", "a.png"},
		{"a.md", "`[x](a.md)` \\[x](a.md) <!-- [x](a.md) -->\n\n    [x](a.md)", ""},
		{"a.md", "[y](/b.md) [z](https://c) [z](#d)", ""},
		{"a.adoc", "xref:a.adoc#b[x] and <<c.adoc,y>>\n\n----\nlink:d[]\n----", "a.adoc c.adoc"},
		{"a.rst", "`x <a.rst>`_ :doc:`b`\n\n.. _c: c.rst\n.. image:: d.png\n   :alt: x", "a.rst b c.rst d.png"},
		{"a.rst", ".. toctree::\n   :glob:\n\n   self\n   a\n   The cache <b>\n   *", "a b"},
	} {
		var got []string
		for _, link := range Read(test.file, test.text).Links() {
			if path, isRelative := link.Path(); isRelative {
				got = append(got, test.text[path.Start:path.End()])
			}
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%q links to %q, want %q", test.text, got, test.want)
		}
	}
}

func TestDeepNesting(t *testing.T) {
	for _, test := range []struct {
		file, text string
		tooDeep    bool
	}{
		{"a.md", strings.Repeat("> ", MaxDepth) + "a", false},
		{"a.md", "```\n" + strings.Repeat("> ", 1000) + "\n```", false},
		{"a.md", strings.Repeat(">", 200_000), true},
		{"a.md", strings.Repeat("- ", 100_000) + "a", true},
		{"a.md", "<div>\n" + strings.Repeat("1. ", 100_000), true},
		{"a.rst", strings.Repeat("- ", 100_000) + "a", true},
		{"a.rst", strings.Repeat(".. note:: ", 100_000), true},
	} {
		if got := Read(test.file, test.text).TooDeep > 0; got != test.tooDeep {
			t.Errorf("%.20q in %s is too deep: %t", test.text, test.file, got)
		}
	}
}

// FuzzRead checks what edits rely on: blocks are in order and within their parents, and text is at its offset.
func FuzzRead(f *testing.F) {
	for _, texts := range layouts {
		for text := range texts {
			f.Add(strings.ReplaceAll(text, "'''", "```"))
		}
	}
	f.Add("-\t-\t[a](b) `c`\n>\t```\n\t- <a href='d'>")
	f.Fuzz(func(t *testing.T, text string) {
		for file := range layouts {
			p := Read(file, text)
			checkSpans(t, p.Blocks, p.Span)
			lines := slices.Concat(p.CodeSpans(), p.Prose(p.Span))
			for _, link := range p.Links() {
				lines = append(lines, link.Target)
			}
			for b := range p.All() {
				lines = append(lines, b.Lines...)
			}
			for _, line := range lines {
				if text[line.Start:line.End()] != line.Text {
					t.Fatalf("in %s, %q is not at its offset", file, line.Text)
				}
			}
		}
	})
}

func checkSpans(t *testing.T, blocks []*Block, within source.Span) {
	t.Helper()
	for _, b := range blocks {
		if b.Start < within.Start || b.End < b.Start || b.End > within.End {
			t.Fatalf("%s is at %v, outside %v", sketch([]*Block{b}), b.Span, within)
		}
		checkSpans(t, b.Children, b.Span)
		within.Start = b.End
	}
}
