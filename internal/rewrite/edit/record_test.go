package edit_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// logOf returns record 1 with the given text, and its successor.
func logOf(ext, text string) (old, successor *records.Record) {
	files := map[string]string{
		"docs/adr/ADR-1-old" + ext: text,
		"docs/adr/ADR-2-new.md":    "# ADR-2: New\n",
		"docs/adr/ADR-3-other.md":  "# ADR-3: Other\n",
	}
	listing := source.Listing{Files: slices.Sorted(maps.Keys(files))}
	read := func(path string, _ int64) (*source.File, error) {
		return source.Decode(path, []byte(files[path])), nil
	}
	log := records.Discover(records.Source{Listing: listing, Read: read}).Logs[0]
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
	{
		name:         "section",
		ext:          ".md",
		before:       "# 1. T\n\n## Status\n\nAccepted\n\n## Context\n",
		supersededBy: "# 1. T\n\n## Status\n\nSuperseded by @\n\n## Context\n",
		supersedes:   "# 1. T\n\n## Status\n\nAccepted\n\nSupersedes @\n\n## Context\n",
	},
	{
		name:         "empty section",
		ext:          ".md",
		before:       "# T\n\n## Status\n\n## Context\n",
		supersededBy: "# T\n\n## Status\n\nSuperseded by @\n\n## Context\n",
		supersedes:   "# T\n\n## Status\n\nSupersedes @\n\n## Context\n",
	},
	{
		name:         "bullets",
		ext:          ".md",
		before:       "# T\r\n\r\n* **Status**: ACCEPTED  \r\n* **Date**: 2020-01-01\r\n",
		supersededBy: "# T\r\n\r\n* **Status**: SUPERSEDED by @  \r\n* **Date**: 2020-01-01\r\n",
		supersedes:   "# T\r\n\r\n* **Status**: ACCEPTED  \r\n* **Supersedes**: @  \r\n* **Date**: 2020-01-01\r\n",
	},
	{
		name:         "qualified",
		ext:          ".md",
		before:       "# T\n\nStatus: Accepted for the web client\n",
		supersededBy: "# T\n\nStatus: Superseded by @; was Accepted for the web client\n",
		supersedes:   "# T\n\nStatus: Accepted for the web client\nSupersedes: @\n",
	},
	{
		name:         "unreadable",
		ext:          ".md",
		before:       "# T\n\nStatus: Phase 2\n",
		supersededBy: "# T\n\nStatus: Superseded by @; was Phase 2\n",
		supersedes:   "# T\n\nStatus: Phase 2\nSupersedes: @\n",
	},
	{
		name:         "one line",
		ext:          ".md",
		before:       "# T\n\nDate: 2020-01-01 | Status: accepted\n",
		supersededBy: "# T\n\nDate: 2020-01-01 | Status: superseded by @\n",
		supersedes:   "# T\n\nDate: 2020-01-01 | Status: accepted\nSupersedes: @\n",
	},
	{
		name:         "fields",
		ext:          ".md",
		before:       "# T\n\n**Status:** Accepted\n**Supersedes:** ADR-3 (old)\n**Superseded by:** none\n",
		supersededBy: "# T\n\n**Status:** Superseded\n**Supersedes:** ADR-3 (old)\n**Superseded by:** @\n",
		supersedes:   "# T\n\n**Status:** Accepted\n**Supersedes:** @, ADR-3 (old)\n**Superseded by:** none\n",
	},
	{
		name:         "rows",
		ext:          ".md",
		before:       "# T\n\n| | |\n|-|-|\n| Status | Approved |\n| Superseded by | |\n",
		supersededBy: "# T\n\n| | |\n|-|-|\n| Status | Superseded |\n| Superseded by | @ |\n",
		supersedes:   "# T\n\n| | |\n|-|-|\n| Status | Approved |\n| Supersedes | @ |\n| Superseded by | |\n",
	},
	{
		name:         "columns",
		ext:          ".md",
		before:       "# T\n\n| Status | Date |\n|-|-|\n| Accepted | 2020-01-01 |\n",
		supersededBy: "# T\n\n| Status | Date |\n|-|-|\n| Superseded by @ | 2020-01-01 |\n",
		supersedes:   "# T\n\n| Status | Date |\n|-|-|\n| Accepted | 2020-01-01 |\n\nSupersedes @\n",
	},
	{
		name:         "second successor",
		ext:          ".md",
		before:       "# T\n\nStatus: Superseded by ADR-3\n",
		supersededBy: "# T\n\nStatus: Superseded by ADR-3\nSuperseded by: @\n",
		supersedes:   "# T\n\nStatus: Superseded by ADR-3\nSupersedes: @\n",
	},
	{
		name:         "twice",
		ext:          ".md",
		before:       "---\nstatus: \"Accepted\" # c\n---\n# T\n\nStatus: Accepted\n",
		supersededBy: "---\nstatus: \"Superseded\" # c\nsuperseded_by: ADR-2\n---\n# T\n\nStatus: Superseded\n",
		supersedes:   "---\nstatus: \"Accepted\" # c\nsupersedes: ADR-2\n---\n# T\n\nStatus: Accepted\n",
	},
	{
		name:         "null keys",
		ext:          ".md",
		before:       "---\nsupersedes: []\nsuperseded-by:\n---\n# T\n",
		supersededBy: "---\nsupersedes: []\nsuperseded-by: ADR-2\nstatus: superseded\n---\n# T\n",
		supersedes:   "---\nsupersedes: [ADR-2]\nsuperseded-by:\n---\n# T\n",
	},
	{
		name:         "no status",
		ext:          ".md",
		before:       "# T\n\n## Context\n",
		supersededBy: "# T\n\n## Status\n\nSuperseded by @\n\n## Context\n",
		supersedes:   "# T\n\nSupersedes @\n\n## Context\n",
	},
	{
		name:         "asciidoc",
		ext:          ".adoc",
		before:       "= T\n\n== Status\n\nAccepted\n",
		supersededBy: "= T\n\n== Status\n\nSuperseded by ADR-2\n",
		supersedes:   "= T\n\n== Status\n\nAccepted\n\nSupersedes ADR-2\n",
	},
	{
		name:         "rst",
		ext:          ".rst",
		before:       "Title\n=====\n\nStatus\n------\n\nAccepted\n",
		supersededBy: "Title\n=====\n\nStatus\n------\n\nSuperseded by ADR-2\n",
		supersedes:   "Title\n=====\n\nStatus\n------\n\nAccepted\n\nSupersedes ADR-2\n",
	},
	{
		name:   "toml",
		ext:    ".toml",
		before: "[adr]\nstatus = \"accepted\"\nsupersedes = []\n\n[[options]]\nstatus = \"accepted\"\n",
		supersededBy: "[adr]\nstatus = \"superseded\"\nsuperseded_by = \"ADR-2\"\nsupersedes = []\n\n" +
			"[[options]]\nstatus = \"accepted\"\n",
		supersedes: "[adr]\nstatus = \"accepted\"\nsupersedes = [\"ADR-2\"]\n\n[[options]]\nstatus = \"accepted\"\n",
	},
}

func TestSupersession(t *testing.T) {
	for _, c := range styles {
		wants := map[string]string{records.SupersededBy: c.supersededBy, records.Supersedes: c.supersedes}
		for field, want := range wants {
			t.Run(c.name+"/"+field, func(t *testing.T) {
				old, other := logOf(c.ext, c.before)
				e := edit.Of(old)
				if field == records.Supersedes {
					e.Supersedes(other)
				} else {
					e.SupersededBy(other)
				}
				got, err := applied(e)
				want = strings.ReplaceAll(want, "@", "[ADR-2](ADR-2-new.md)")
				if got != want || err != nil {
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
		_, isRecord := records.ParseName("ADR-1-old" + ext)
		isExtension := strings.LastIndex(ext, ".") == 0
		if !isRecord || !isExtension || strings.Contains(reason, "\x00") {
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
		hasControl := strings.ContainsAny(before+reason, "\r\x00")
		mayEndInFence := strings.Contains(before, "```")
		if after, err := applied(e); err == nil && old.Status != "" && !hasControl && !mayEndInFence {
			if now, _ := logOf(ext, after); now.Status != old.Status && !now.Unreadable {
				t.Errorf("a note changed the status from %q to %q:\n%s", old.Status, now.Status, after)
			}
		}
	})
}

func TestRelinkMovedPage(t *testing.T) {
	for ext, c := range map[string]struct{ before, want string }{
		".rst": {
			before: ".. image:: a.png\n.. _b: 0002.rst\n.. _label:\n:doc:`0002` :doc:`/top` :ref:`label`\n",
			want:   ".. image:: ../a.png\n.. _b: ../0002.rst\n.. _label:\n:doc:`../0002` :doc:`/top` :ref:`label`\n",
		},
		".adoc": {
			before: "<<0002.adoc#x,b>> <<scope>> xref:0002.adoc[b] link:{site}/a[a]\n",
			want:   "<<../0002.adoc#x,b>> <<scope>> xref:../0002.adoc[b] link:{site}/a[a]\n",
		},
	} {
		page := source.Decode("adr/archive/0001"+ext, []byte(c.before))
		if got, err := page.Apply(edit.Relink(page, "adr/0001"+ext, page.Path)...); string(got) != c.want {
			t.Errorf("%s: got %s, %v\nwant %s", ext, got, err, c.want)
		}
	}
}

func TestRelink(t *testing.T) {
	const from, to = "adr/0001-a b.md", "adr/archive/0001-a b.md"
	for _, c := range []struct{ page, before, want string }{
		{
			page:   "adr/0002.md",
			before: "[a](./0001-a%20b.md#x) [b](<0001-a b.md>) [c](0003.md) `[d](0001-a%20b.md)`",
			want:   "[a](./archive/0001-a%20b.md#x) [b](<archive/0001-a%20b.md>) [c](0003.md) `[d](0001-a%20b.md)`",
		},
		{
			page: "adr/index.rst",
			before: "`a <0001-a b.md#x>`_ :doc:`a <0001-a b>` `w <https://example.com/a>`_\n\n" +
				".. toctree::\n   :glob:\n\n   A <0001-a b>\n   0002\n",
			want: "`a <archive/0001-a b.md#x>`_ :doc:`a <archive/0001-a b>` `w <https://example.com/a>`_\n\n" +
				".. toctree::\n   :glob:\n\n   A <archive/0001-a b>\n   0002\n",
		},
		{
			page:   "README.md",
			before: "[a]: adr/0001-a%20b.md\n```\n[a](adr/0001-a%20b.md)\n```",
			want:   "[a]: adr/archive/0001-a%20b.md\n```\n[a](adr/0001-a%20b.md)\n```",
		},
		{
			page: to,
			before: "![i](img/a.png) <a href=\"../src/\">s</a> [w](https://example.com/a) " +
				"[h](#h) [r](/x) [me](0001-a%20b.md) [n](../../issues/1)",
			want: "![i](../img/a.png) <a href=\"../../src/\">s</a> [w](https://example.com/a) " +
				"[h](#h) [r](/x) [me](0001-a%20b.md) [n](../../../issues/1)",
		},
	} {
		page := source.Decode(c.page, []byte(c.before))
		if got, err := page.Apply(edit.Relink(page, from, to)...); string(got) != c.want {
			t.Errorf("%s: got %s, %v\nwant %s", c.page, got, err, c.want)
		}
	}
}
