package render_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/adrvet/adrvet/internal/render"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// targets knows each path that does not say "missing", and takes "ADR-1" for a mention.
type targets struct{}

func (targets) Link(path string) string {
	if strings.Contains(path, "missing") {
		return ""
	}
	return "to/" + path
}

func (t targets) Image(path string) string { return t.Link(path) }

func (targets) Mentions(text string) []render.Mention {
	start := strings.Index(text, "ADR-1")
	if start < 0 {
		return nil
	}
	return []render.Mention{{Span: source.Span{Start: start, End: start + 5}, Address: "to/1", Title: "One"}}
}

func rendered(file, text string) string {
	return strings.ReplaceAll(string(render.Page(outline.Read(file, text), "Title", targets{}).HTML), "\n", "")
}

var pages = []struct{ file, text, want string }{
	{"a.md", "# Title\n\n### A/B x\n\n### A/B x", `<h2 id="ab-x">A/B x</h2><h2 id="ab-x-1">A/B x</h2>`},
	{"a.md", "[a](b.md#AB-tests) [c](missing.md)", `<p><a href="to/b.md#ab-tests">a</a> <a>c</a></p>`},
	{"a.md", "[a][b]\n\n[b]: c.md", `<p><a href="to/c.md">a</a></p>`},
	{"a.md", "[a](//example.com/b)", `<p><a href="https://example.com/b">a</a></p>`},
	{"a.md", "![a](b.png) ![c](missing.png)", `<p><img alt="a" src="to/b.png"/> [image: c]</p>`},
	{"a.md", "ADR-1, [ADR-1](b.md)", `<p><a href="to/1" title="One">ADR-1</a>, <a href="to/b.md">ADR-1</a></p>`},
	{"a.md", "```\nADR-1 <b>\n```", `<pre><code>ADR-1 &lt;b&gt;</code></pre>`},
	{"a.md", "3. [x] a\n   - b", `<ol start="3"><li><p>☑ a</p><ul><li><p>b</p></li></ul></li></ol>`},
	{"a.md", "| a |\n|---|\n| b \\| c |", `<table><tbody><tr><th>a</th></tr><tr><td>b | c</td></tr></tbody></table>`},
	{"a.md", "Status: Accepted\nDate: today", `<p>Status: Accepted<br/>Date: today</p>`},
	{"a.md", "> [!NOTE]\n> a", `<blockquote><p><strong>NOTE:</strong> a</p></blockquote>`},
	{"a.md", "<details>\n<summary>a</summary>\n\nb\n\n</details>", `<details><summary>a</summary><p>b</p></details>`},
	{"a.md", "a[^1] `[^1]`\n\n[^1]: b", `<p>a<a href="#footnote-1">^1</a> <code>[^1]</code></p>` +
		`<a id="footnote-1"></a><blockquote><p><strong>^1</strong></p><p>b</p></blockquote>`},
	{"a.md", "a List<T> in a <script> tag<br>b", `<p>a List&lt;T&gt; in a &lt;script&gt; tag<br/>b</p>`},
	{"a.md", "a <script>run()</script>b <!-- c -->", `<p>a b </p>`},
	{"a.md", "a <iframe src=b>\n\nc", `<p>a </p><p>c</p>`},
	{"a.md", "a </div></main>\n\nb", `<p>a </p><p>b</p>`},

	{"a.adoc", "= Title\n:status: done\n\n*It* is {status}", `<p><strong>It</strong> is done</p>`},
	{"a.adoc", ":imagesdir: art\n\nimage::a.png[b,200]", `<p><img alt="b" src="to/art/a.png"/></p>`},
	{"a.adoc", "xref:b.adoc[a] <<c,d>> <b>", `<p><a href="to/b.adoc">a</a> <a href="#c">d</a> &lt;b&gt;</p>`},
	{"a.adoc", "[#a]\n.Why\n----\nb\n----", `<a id="a"></a><p><strong>Why</strong></p><pre><code>b</code></pre>`},
	{"a.adoc", "= Title\n\n[[a]]\n== A", `<a id="a"></a><h2>A</h2>`},
	{"a.adoc", "|===\n|a |b\n\n|c\n|d\n|===", `<tr><th>a</th><th>b</th></tr><tr><td>c</td><td>d</td></tr>`},

	{"a.rst", "``a`` `b <c.rst>`_ <i>", `<p><code>a</code> <a href="to/c.rst">b</a> &lt;i&gt;</p>`},
	{"a.rst", "`The plan`_\n\n.. _the plan: https://example.com", `<p><a href="https://example.com">The plan</a></p>`},
	{"a.rst", ".. figure:: a.png\n   :alt: b\n\n   c", `<p><img alt="b" src="to/a.png"/></p><p>c</p>`},
	{"a.rst", "Title\n=====\n\n`A b`_\n\nA b\n---", `<p><a href="#a-b">A b</a></p><h2 id="a-b">A b</h2>`},
	{"a.rst", ".. note:: a", `<blockquote><p><strong>Note</strong></p><p>a</p></blockquote>`},
	{"a.rst", "+---+---+\n| a | b |\n| c |   |\n+===+===+", `<tr><th>a c</th><th>b</th></tr>`},
}

func TestPage(t *testing.T) {
	for _, page := range pages {
		got := rendered(page.file, page.text)
		inTable := strings.TrimSuffix(strings.TrimPrefix(got, "<table><tbody>"), "</tbody></table>")
		if got != page.want && inTable != page.want {
			t.Errorf("%s: %q\n got %s\nwant %s", page.file, page.text, got, page.want)
		}
	}
}

func TestDataKeepsEveryKey(t *testing.T) {
	file := source.Decode("a.toml", []byte(`
[adr]
title = "Title"
[content]
decision = "Use **one** queue."
[[content.other_ways]]
title = "Polling"
cons = ["slow"]
`))
	values, _ := node.TOML(file, 0, len(file.Text))
	got := strings.ReplaceAll(string(render.Data(values, []string{"title"}, targets{}).HTML), "\n", "")
	want := `<h2 id="decision">Decision</h2><p>Use <strong>one</strong> queue.</p><h2 id="other-ways">Other ways</h2>` +
		`<blockquote><p><strong>Title:</strong> Polling</p><p><strong>Cons:</strong></p>` +
		`<ul><li><p>slow</p></li></ul></blockquote>`
	if got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

// FuzzPage reads each result as a browser would, and looks for anything that runs or fetches.
func FuzzPage(f *testing.F) {
	for _, page := range pages {
		f.Add(page.text)
	}
	f.Add(`[a](javascript:run()) <a href=" JAVA&#9;script:run()" onclick=run()>b</a> <javascript:run()>`)
	f.Add(`![a](data:text/html,b) <img src=//example.com srcset=a> <p style="color: red"> <form action=a>`)
	f.Add("link:javascript:run()[a] image::javascript:run()[] `a <javascript:run()>`_\n\n.. image:: \" onload=\"run()")
	f.Add(`<math><mtext><table><mglyph><style><img src=a onerror=run()> <noscript><p title="</noscript><script>">`)
	f.Add(strings.Repeat("<div>", 1000) + "<script>run()</script>")
	f.Fuzz(func(t *testing.T, text string) {
		for _, file := range []string{"a.md", "a.mdx", "a.adoc", "a.rst"} {
			page := rendered(file, source.Decode(file, []byte(text)).Text)
			for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
				if token := tokens.Token(); token.Type != html.TextToken && !isInert(token) {
					t.Fatalf("as %s, it gave %s", file, token)
				}
			}
		}
	})
}

func isInert(tag html.Token) bool {
	active := strings.Fields("script style iframe object embed svg math form input link meta base video audio")
	return !slices.Contains(active, tag.Data) && !slices.ContainsFunc(tag.Attr, func(a html.Attribute) bool {
		opensWith := func(prefix string) bool { return strings.HasPrefix(a.Val, prefix) }
		switch a.Key {
		case "href":
			return !slices.ContainsFunc([]string{"to/", "#", "http:", "https:", "mailto:"}, opensWith)
		case "src":
			return !opensWith("to/")
		}
		return strings.HasPrefix(a.Key, "on") || a.Key == "style"
	})
}
