package edit_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/adrvet/adrvet/internal/command/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// logOf returns record 1 with the given text, and its successor.
func logOf(ext, text string) (old, successor *records.Record) {
	files := map[string]string{"docs/adr/ADR-1-old" + ext: text, "docs/adr/ADR-2-new.md": "# ADR-2: New\n", "docs/adr/ADR-3-other.md": "# ADR-3: Other\n"}
	var names []string
	for name := range files {
		names = append(names, name)
	}
	slices.Sort(names)
	log := records.Discover(records.Source{Listing: source.Listing{Files: names}, Read: func(path string, _ int64) (*source.File, error) {
		return source.Decode(path, []byte(files[path])), nil
	}}).Load().Logs[0]
	return log.Records[0], log.Records[1]
}

func applied(e *edit.Record) (string, error) {
	edits, err := e.Edits()
	if err != nil {
		return "", err
	}
	data, err := e.File.Apply(edits...)
	return string(data), err
}

// In each case, @ stands for a link to the successor.
var styles = []struct{ name, ext, before, supersededBy, supersedes string }{
	{"section", ".md", "# 1. T\n\n## Status\n\nAccepted\n\n## Context\n",
		"# 1. T\n\n## Status\n\nSuperseded by @\n\n## Context\n", "# 1. T\n\n## Status\n\nAccepted\n\nSupersedes @\n\n## Context\n"},
	{"empty section", ".md", "# T\n\n## Status\n\n## Context\n",
		"# T\n\n## Status\n\nSuperseded by @\n\n## Context\n", "# T\n\n## Status\n\nSupersedes @\n\n## Context\n"},
	{"bullets", ".md", "# T\r\n\r\n* **Status**: ACCEPTED  \r\n* **Date**: 2020-01-01\r\n",
		"# T\r\n\r\n* **Status**: SUPERSEDED by @  \r\n* **Date**: 2020-01-01\r\n", "# T\r\n\r\n* **Status**: ACCEPTED  \r\n* **Supersedes**: @  \r\n* **Date**: 2020-01-01\r\n"},
	{"qualified", ".md", "# T\n\nStatus: Accepted for the web client\n",
		"# T\n\nStatus: Superseded by @; was Accepted for the web client\n", "# T\n\nStatus: Accepted for the web client\nSupersedes: @\n"},
	{"unreadable", ".md", "# T\n\nStatus: Phase 2\n", "# T\n\nStatus: Superseded by @; was Phase 2\n", "# T\n\nStatus: Phase 2\nSupersedes: @\n"},
	{"one line", ".md", "# T\n\nDate: 2020-01-01 | Status: accepted\n",
		"# T\n\nDate: 2020-01-01 | Status: superseded by @\n", "# T\n\nDate: 2020-01-01 | Status: accepted\nSupersedes: @\n"},
	{"fields", ".md", "# T\n\n**Status:** Accepted\n**Supersedes:** ADR-3 (old)\n**Superseded by:** none\n",
		"# T\n\n**Status:** Superseded\n**Supersedes:** ADR-3 (old)\n**Superseded by:** @\n", "# T\n\n**Status:** Accepted\n**Supersedes:** @, ADR-3 (old)\n**Superseded by:** none\n"},
	{"rows", ".md", "# T\n\n| | |\n|-|-|\n| Status | Approved |\n| Superseded by | |\n",
		"# T\n\n| | |\n|-|-|\n| Status | Superseded |\n| Superseded by | @ |\n", "# T\n\n| | |\n|-|-|\n| Status | Approved |\n| Supersedes | @ |\n| Superseded by | |\n"},
	{"columns", ".md", "# T\n\n| Status | Date |\n|-|-|\n| Accepted | 2020-01-01 |\n",
		"# T\n\n| Status | Date |\n|-|-|\n| Superseded by @ | 2020-01-01 |\n", "# T\n\n| Status | Date |\n|-|-|\n| Accepted | 2020-01-01 |\n\nSupersedes @\n"},
	{"second successor", ".md", "# T\n\nStatus: Superseded by ADR-3\n",
		"# T\n\nStatus: Superseded by ADR-3\nSuperseded by: @\n", "# T\n\nStatus: Superseded by ADR-3\nSupersedes: @\n"},
	{"twice", ".md", "---\nstatus: \"Accepted\" # c\n---\n# T\n\nStatus: Accepted\n",
		"---\nstatus: \"Superseded\" # c\nsuperseded_by: ADR-2\n---\n# T\n\nStatus: Superseded\n", "---\nstatus: \"Accepted\" # c\nsupersedes: ADR-2\n---\n# T\n\nStatus: Accepted\n"},
	{"null keys", ".md", "---\nsupersedes: []\nsuperseded-by:\n---\n# T\n",
		"---\nsupersedes: []\nsuperseded-by: ADR-2\nstatus: superseded\n---\n# T\n", "---\nsupersedes: [ADR-2]\nsuperseded-by:\n---\n# T\n"},
	{"no status", ".md", "# T\n\n## Context\n", "# T\n\n## Status\n\nSuperseded by @\n\n## Context\n", "# T\n\nSupersedes @\n\n## Context\n"},
	{"asciidoc", ".adoc", "= T\n\n== Status\n\nAccepted\n", "= T\n\n== Status\n\nSuperseded by ADR-2\n", "= T\n\n== Status\n\nAccepted\n\nSupersedes ADR-2\n"},
	{"rst", ".rst", "Title\n=====\n\nStatus\n------\n\nAccepted\n", "Title\n=====\n\nStatus\n------\n\nSuperseded by ADR-2\n", "Title\n=====\n\nStatus\n------\n\nAccepted\n\nSupersedes ADR-2\n"},
	{"toml", ".toml", "[adr]\nstatus = \"accepted\"\nsupersedes = []\n\n[[options]]\nstatus = \"accepted\"\n",
		"[adr]\nstatus = \"superseded\"\nsuperseded_by = \"ADR-2\"\nsupersedes = []\n\n[[options]]\nstatus = \"accepted\"\n", "[adr]\nstatus = \"accepted\"\nsupersedes = [\"ADR-2\"]\n\n[[options]]\nstatus = \"accepted\"\n"},
}

func TestSupersession(t *testing.T) {
	for _, c := range styles {
		for field, want := range map[string]string{records.SupersededBy: c.supersededBy, records.Supersedes: c.supersedes} {
			t.Run(c.name+"/"+field, func(t *testing.T) {
				old, other := logOf(c.ext, c.before)
				e := edit.Of(old)
				if field == records.Supersedes {
					e.Supersedes(other)
				} else {
					e.SupersededBy(other)
				}
				got, err := applied(e)
				if want = strings.ReplaceAll(want, "@", "[ADR-2](ADR-2-new.md)"); got != want || err != nil {
					t.Fatalf("got  %q, %v\nwant %q", got, err, want)
				}
				now, _ := logOf(c.ext, got)
				if !slices.ContainsFunc(now.Out(field), func(e *records.Edge) bool { return edit.Names(e, other) }) {
					t.Errorf("%s does not read back", field)
				}
				if field == records.SupersededBy && now.Status != records.Superseded {
					t.Errorf("the status reads as %q", now.Status)
				}
			})
		}
	}
}

// FuzzRecord checks that no record makes the editor panic, and that a note only appends and changes no field.
func FuzzRecord(f *testing.F) {
	for _, c := range styles {
		f.Add(c.ext, c.before, "x\n```\n## Status\n\nRejected\nPrevious status: rejected")
	}
	f.Fuzz(func(t *testing.T, ext, before, reason string) {
		if _, ok := records.ParseName("ADR-1-old" + ext); !ok || strings.Count(ext, ".") != 1 || ext[0] != '.' || strings.Contains(reason, "\x00") {
			return
		}
		old, other := logOf(ext, before)
		e := edit.Of(old)
		e.SupersededBy(other)
		e.Supersedes(other)
		_, _ = applied(e)

		e = edit.Of(old)
		e.Note("2030-01-02", records.Archived, reason)
		edits, err := e.Edits()
		if err != nil {
			return
		}
		if len(edits) != 1 || edits[0].Start != edits[0].End || strings.Trim(old.File.Text[edits[0].End:], "\n") != "" {
			t.Fatalf("a note made the edits %+v", edits)
		}
		if after, err := applied(e); err == nil && old.Status != "" && !strings.ContainsAny(before+reason, "\r\x00") && !strings.Contains(before, "```") {
			if now, _ := logOf(ext, after); now.Status != old.Status && !now.Unreadable {
				t.Errorf("a note changed the status from %q to %q:\n%s", old.Status, now.Status, after)
			}
		}
	})
}

func TestRelink(t *testing.T) {
	const from, to = "adr/0001-a b.md", "adr/archive/0001-a b.md"
	for _, c := range []struct{ page, before, want string }{
		{"adr/0002.md", "[a](./0001-a%20b.md#x) [b](<0001-a b.md>) [c](0003.md) `[d](0001-a%20b.md)`", "[a](./archive/0001-a%20b.md#x) [b](<archive/0001-a%20b.md>) [c](0003.md) `[d](0001-a%20b.md)`"},
		{"README.md", "[a]: adr/0001-a%20b.md\n```\n[a](adr/0001-a%20b.md)\n```", "[a]: adr/archive/0001-a%20b.md\n```\n[a](adr/0001-a%20b.md)\n```"},
		{to, "![i](img/a.png) <a href=\"../src/\">s</a> [w](https://example.com/a) [h](#h) [r](/x) [me](0001-a%20b.md) [n](../../issues/1)",
			"![i](../img/a.png) <a href=\"../../src/\">s</a> [w](https://example.com/a) [h](#h) [r](/x) [me](0001-a%20b.md) [n](../../../issues/1)"},
	} {
		page := source.Decode(c.page, []byte(c.before))
		if got, err := page.Apply(edit.Relink(page, from, to)...); string(got) != c.want {
			t.Errorf("%s: got %s, %v\nwant %s", c.page, got, err, c.want)
		}
	}
}
