package edit_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records/source"
)

type change func(*edit.Data) (source.Edit, error)

func set(text string, after ...string) change {
	return func(d *edit.Data) (source.Edit, error) { return d.Set(d.Root, "k", edit.Text(text), after...) }
}

func remove(d *edit.Data) (source.Edit, error)  { return d.Delete(d.Root, "k") }
func addText(d *edit.Data) (source.Edit, error) { return d.Append(d.Root, "k", edit.Text("new")) }
func addEntry(d *edit.Data) (source.Edit, error) {
	return d.Append(d.Root, "k", edit.Map("a", "1", "b", "x"))
}

var dataCases = []struct {
	name, file, before string
	change             change
	after              string // "" if it must be refused
}{
	{"comment", "a.yaml", "k:   old   # why\n", set("new"), "k:   new   # why\n"},
	{"single quotes", "a.yaml", "k: 'old'\n", set("new"), "k: 'new'\n"},
	{"double quotes", "a.yaml", `k: "o\u006cd"` + "\n", set("new"), "k: new\n"},
	{"needs quotes", "a.yaml", "k: old # why\n", set("PR #612"), "k: \"PR #612\" # why\n"},
	{"digits", "a.yaml", "k:\n", set("0123456"), "k: \"0123456\"\n"},
	{"null", "a.yaml", "k: ~ # none\n", set("yes"), "k: \"yes\" # none\n"},
	{"folded", "a.yaml", "k: >\n  one\n  two\nz: 1\n", set("new"), "k: new\nz: 1\n"},
	{"alias", "a.yaml", "a: &s old\nk: *s\n", set("new"), "a: &s old\nk: new\n"},
	{"anchor in use", "a.yaml", "k: &s old\nz: *s\n", set("new"), ""},
	{"new key", "a.yaml", "a:\n- 1\n# about z\nz: 1\n", set("new", "a"), "a:\n- 1\nk: new\n# about z\nz: 1\n"},
	{"after a block of text", "a.yaml", "a: |\n  x\n\n  # y\n", set("new"), "a: |\n  x\n\n  # y\nk: new\n"},
	{"no last line end", "a.yaml", "a: 1", set("new"), "a: 1\nk: new"},
	{"only comments", "a.yaml", "# c\n", set("new"), "# c\nk: new\n"},
	{"flow map", "a.yaml", "{a: \"}\"}\n", set("new"), "{a: \"}\", k: new}\n"},
	{"crlf", "a.md", "\ufeff---\r\na: 1\r\n---\r\nk: x\n", set("new"), "\ufeff---\r\na: 1\r\nk: new\r\n---\r\nk: x\n"},
	{"empty frontmatter", "a.md", "---\n---\n# T\n", set("new"), "---\nk: new\n---\n# T\n"},
	{"lone value", "a.yaml", "k: 'old' # c\n", addText, "k: ['old', new] # c\n"},
	{"flow list", "a.yaml", "k: [a, \"]\"] # [c]\n", addText, "k: [a, \"]\", new] # [c]\n"},
	{"tall list", "a.yaml", "k: [\n  a,\n]\n", addText, "k: [\n  a,\n  new,\n]\n"},
	{
		"block list", "a.yaml",
		"k:\n    - a: 0\n      # c\nz: 1\n",
		addEntry,
		"k:\n    - a: 0\n      # c\n    - a: \"1\"\n      b: x\nz: 1\n",
	},
	{"empty list", "a.yaml", "k: [] # c\n", addEntry, "k: # c\n  - a: \"1\"\n    b: x\n"},
	{"lone map", "a.yaml", "k:\n  a: 0 # c\n  b: y\n", addEntry, "k:\n  - a: 0 # c\n    b: y\n  - a: \"1\"\n    b: x\n"},
	{"toml", "a.toml", "k = 'old' # c\n", set("new"), "k = 'new' # c\n"},
	{
		"toml key", "a.md",
		"+++\na = \"\"\"\nx\n\"\"\"\n[t]\nb = 1\n+++\n",
		set("a\nb", "a"),
		"+++\na = \"\"\"\nx\n\"\"\"\nk = \"a\\nb\"\n[t]\nb = 1\n+++\n",
	},
	{"toml list", "a.toml", "k = [\"a\"]\n", addText, "k = [\"a\", \"new\"]\n"},
	{"delete", "a.yaml", "a: 1\nk: x\n# about z\nz: 1\n", remove, "a: 1\n# about z\nz: 1\n"},
}

func TestData(t *testing.T) {
	for _, c := range dataCases {
		t.Run(c.name, func(t *testing.T) {
			d, err := edit.Open(source.Decode(c.file, []byte(c.before)))
			if err != nil {
				t.Fatal(err)
			}
			var got []byte
			if e, err := c.change(d); err == nil {
				got, _ = d.File.Apply(e)
			}
			if string(got) != c.after {
				t.Errorf("got  %q\nwant %q", got, c.after)
			}
		})
	}
}

// FuzzData checks that an edit that is made reads back, also with another parser, and that adding removes nothing.
func FuzzData(f *testing.F) {
	for _, c := range dataCases {
		f.Add(c.file, c.before, "PR #612: \"yes\"\n\u2028\x7f")
	}
	f.Fuzz(func(t *testing.T, file, before, text string) {
		d, err := edit.Open(source.Decode(file, []byte(before)))
		if err != nil || !utf8.ValidString(text) {
			return
		}
		_, _ = addEntry(d) // must not panic
		e, err := set(text)(d)
		if err != nil {
			return
		}
		if d.Root.Get("k") == nil && e.Start != e.End {
			t.Errorf("adding a key removed %q", d.File.Text[e.Start:e.End])
		}
		after := d.File.Text[:e.Start] + e.New + d.File.Text[e.End:]
		again, err := edit.Open(source.Decode(file, []byte(after)))
		if err != nil || again.Root.Get("k").Text != text {
			t.Fatalf("%q does not read back from %q: %v", text, after, err)
		}
		addedToYAML := d.Root.Get("k") == nil && strings.HasSuffix(file, ".yaml")
		hasRareLineEnd := strings.ContainsAny(before, "\r\u0085\u2028\u2029")
		if !addedToYAML || hasRareLineEnd {
			return
		}
		var decoded map[string]any
		if yaml.Unmarshal([]byte(after), &decoded) == nil && decoded["k"] != text {
			t.Errorf("%q decodes as %#v from %q", text, decoded["k"], after)
		}
	})
}
