package named_test

import (
	"strings"
	"testing"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/policy/named"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

func recordOf(body string) *records.Record {
	log := &records.Log{Root: ".", Dir: "docs/adr", Config: contract.Default()}
	return log.Draft(source.Decode("docs/adr/0001-store.md", []byte("# 1. The history of orders\n\n"+body+"\n")))
}

func TestIn(t *testing.T) {
	for body, want := range map[string]string{
		"`store/disk.go:12-40` and `store/`":       "store/disk.go store",
		"`app/jobs.py::Worker.run_all`":            "app/jobs.py Worker run_all",
		"`store.Open(path)`, ``*Store``, `open()`": "Open Store",
		"`main.go`": "main.go",
		"[a](../my%20notes/) [b](https://x.org/a)": "../my notes",
		"`go test ./store` `store/*.go` `/v1/x`":   "",
		"<!-- `Store` --> and `Unclosed":           "",
	} {
		r := recordOf(body)
		var texts []string
		for _, name := range named.In(r) {
			texts = append(texts, name.Text)
			if written := r.File.Text[name.Start:name.End]; name.Kind != named.Link && written != name.Text {
				t.Errorf("%s: the span of %s holds %q", body, name.Text, written)
			}
		}
		if got := strings.Join(texts, " "); got != want {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}

func TestIsAside(t *testing.T) {
	for headings, want := range map[string]bool{
		"## 1. Context and problem\n### Load": true,
		"## Decision\n### Options considered": true,
		"## Migration plan":                   true,
		"":                                    false,
		"## Context\n## Decision":             false,
		"## Decision\n### Bounded context":    false,
	} {
		r := recordOf(headings + "\n\n`Store`")
		if got := named.PageOf(r).IsAside(named.In(r)[0]); got != want {
			t.Errorf("%q: got %v, want %v", headings, got, want)
		}
	}
}

func TestParagraph(t *testing.T) {
	for body, want := range map[string]string{
		"One.\n\nTwo\n`Store`\nthree.\n\nFour.":     "Two `Store` three.",
		"Lead:\n\n- a\n- b\n  - c\n  - `Store`":     "`Store`\nb\nLead:",
		"## H\n| Old |\n|---|\n| a |\n| `Store` |":  "| `Store` |\n| Old |",
		"Apart.\n## H\n1. a\n2. `Store`\n   more\n": "`Store` more",
	} {
		r := recordOf(body)
		if got := named.PageOf(r).Paragraph(named.In(r)[0]); got != want {
			t.Errorf("%q: got %q, want %q", body, got, want)
		}
	}
}
