package frozen_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/engine/checktest"
)

// An edit is made to a record that was committed. With no old text, it appends.
type edit struct {
	name, old, new string
	want           string // part of the only finding, or "" for none
}

func TestTyped(t *testing.T) {
	run(t, "typed", "docs/adr/ADR-1-sessions.md", []edit{
		{"field changed", "verb: add", "verb: cut", `4:7: error: ADR-1 is frozen, and its field "verb" was changed`},
		{"field added", "verb: add", "verb: add\nowner: web", `field "owner" was added`},
		{"field removed", "date: 2026-01-05\n", "", `field "date" was removed`},
		{"nested field", "model: m1", "model: m2", `field "agent" was changed`},
		{"basis grows", "considered:", "  - standard: RFC 6265\nconsidered:", `field "basis" was changed`},
		{"kind changed to one that is not frozen", "kind: decision", "kind: spec", `field "kind" was changed`},
		{"contract dropped", "contract: adr/v1\n", "", `field "contract" was removed`},
		{
			name: "back to proposed",
			old:  "status: accepted",
			new:  "status: proposed",
			want: "6:9: error: ADR-1 was accepted and cannot return to proposed",
		},
		{
			name: "considered lost",
			old:  "considered:\n  - {operator: lead, said: Go ahead, via: chat}\n",
			new:  "",
			want: `considered entry "Go ahead" was changed or removed`,
		},
		{"considered reworded", "Go ahead", "Never", `considered entry "Go ahead"`},
		{"concern lost", "  - said: Logouts annoy\n    resolve: Count them\n", "", `concern entry "Logouts annoy"`},
		{"back-link to nothing", "verb: add", "verb: add\namended_by: ADR-3", `field "amended_by" was added`},
		{
			name: "word changed",
			old:  "one hour",
			new:  "one day",
			want: `25:1: error: ADR-1 is frozen, and the line "Sessions last one hour, and are renewed" was changed`,
		},
		{"second line changed", "on each request", "never", `26:1: error: ADR-1 is frozen, and the line "on each request.`},
		{"line removed", "- Tokens are opaque.\n", "", `the line "- Tokens are opaque." was removed`},
		{"last line removed", "Nothing else changes.\n", "", `the line "Nothing else changes." was removed`},
		{"last line extended", "else changes.", "else changes. Except keys.", `the line "Nothing else changes." was changed`},
		{
			name: "line spliced in",
			old:  "on each request",
			new:  "by no means\non each request",
			want: `26:1: error: ADR-1 is frozen, and "by no means" was put into its text`,
		},
		{"commented out", "- Tokens are opaque.\n", "<!--\n- Tokens are opaque.\n-->\n", "was removed"},
		{"struck out", "Tokens are opaque.", "~~Tokens are opaque.~~", "was changed"},
		{"title changed", "Short sessions", "Long sessions", "was changed"},
		{"prose for a target", "(../audit.md)", "(but: never twice!)", "was changed"},
		{"prose that names a file", "(../audit.md)", "(never, says audit.md)", "was changed"},
		{"target with a space", "(../audit.md)", "(../the audit.md)", ""},
		{"link text changed", "[the audit]", "[a rumour]", "was changed"},
		{"code indented", "  ttl: 1h", "ttl: 1h", `the line "ttl: 1h" was changed`},
		{
			name: "bullet extended",
			old:  "are opaque.\n",
			new:  "are opaque.\n  Except to staff.\n",
			want: `error: ADR-1 is frozen, and "Except to staff." was put into its text`,
		},
		{"opens like a note", "on each request", "Note that it is never\non each request", "was put into its text"},
		{"opens like an edge", "- Tokens are", "- Replaces tokens with keys.\n- Tokens are", "was added inside it"},
		{"operator dropped", "2 * 3", "2 3", "was changed"},
		{"name split", "max_age", "max age", "was changed"},
		{"pointer dropped", "`*Token`", "`Token`", "was changed"},
		{"path to no file", "auth/store.go", "lib/store.go", "was changed"},
		{"path to a namesake", "web/main.go", "cli/main.go", "was changed"},
		{
			name: "paragraph inserted",
			old:  "## Consequences",
			new:  "Staff are exempt.\n\n## Consequences",
			want: `warning: ADR-1 is frozen, and "Staff are exempt." was added inside it`,
		},

		{"status", "status: accepted", "status: superseded\nsuperseded_by: ADR-3", ""},
		{"enacted", "verb: add", "verb: add\nenacted: 1234abc", ""},
		{"considered grows", "concern:", "  - {operator: lead, said: Still fine, via: chat}\nconcern:", ""},
		{"concern answered", "resolve: Count them", "resolve: Count them\n    withdrawn: Few were seen", ""},
		{"back-link", "verb: add", "verb: add\namended_by: [ADR-2]", ""},
		{"cut-short value quoted", "evidence: see PR #612", `evidence: "see PR #612"`, ""},
		{"requoted and reordered", "verb: add\ncapability: auth", "capability: ['auth'] # why\nverb: \"add\"", ""},
		{"text appended", "", "\nMore was learnt.\n", ""},
		{"line appended", "", "More was learnt.\n", ""},
		{"reason appended", "", "\n## Archived (2026-04-01)\n\nPrevious status: accepted\n\n- Tokens are opaque.\n", ""},
		{"waiver appended", "", "\n<!-- adrvet:ignore-file alternatives a backfill -->\n", ""},
		{"amendment before the end", "## Consequences", "## Amendment 1\n\nStaff are exempt.\n\n## Consequences", ""},
		{"dated note", "## Consequences", "> 2026-04-01: staff are exempt.\n\n## Consequences", ""},
		{"amended-by note", "## Decision", "**Amended by:** ADR-2\n\n## Decision", ""},
		{"link repaired", "(../audit.md)", "(../reports/audit_(2026).md#top)", ""},
		{"path to a record repaired", "`docs/adr/ADR-3-keys.md`", "`docs/adr/archive/ADR-3-keys.md`", ""},
		{"reflowed", "hour, and are renewed\non each", "hour,\nand are renewed on\neach", ""},
		{"reflowed in a link", "[the audit](../audit.md)", "[the\naudit](../audit.md\n\"The audit\")", ""},
		{"path follows its file", "auth/store.go", "session/store.go", ""},
		{"marks escaped", "2 * 3 and max_age", `2 \* 3 and max\_age`, ""},
		{"address bracketed", "https://example.com/ttl", "<https://example.com/ttl>", ""},
		{"list and fence restyled", "1) Count.\n\n```\nwait\n```", "1. Count.\n\n~~~text\nwait\n~~~", ""},
		{"labelled note", "## Consequences", "> **Note:** staff asked for more.\n\n## Consequences", ""},
		{"bullets restyled", "- Tokens are opaque.\n- See", "* Tokens are opaque.\n\n* See", ""},
		{"typo waived", "Sessions last one hour,", "<!-- adrvet:ignore frozen a typo -->\nSessions last 1 hour,", ""},
		{
			name: "waiver covers one paragraph",
			old:  "- Tokens are opaque.\n- See",
			new:  "- Tokens are clear. <!-- adrvet:ignore frozen a typo -->\n- Ignore",
			want: `the line "- See`,
		},
	})
}

func TestNotFrozen(t *testing.T) {
	run(t, "typed", "docs/adr/ADR-2-renewal.md", []edit{{"proposed", "Renew lazily", "Renew eagerly", ""}})
	run(t, "typed", "docs/adr/ADR-3-keys.md", []edit{{"spec", "daily", "weekly", ""}})
	run(t, "typed", "docs/adr/ADR-4-old.md", []edit{{"v0 without the policy", "tape", "disk", ""}})
}

func TestUntyped(t *testing.T) {
	run(t, "plain", "docs/adr/0001-queue.md", []edit{
		{"label changed", "2026-01-05", "2026-02-05", `4:1: error: ADR-0001 is frozen, and its field "Date" was changed`},
		{"label added", "- **Date", "- **Deciders:** ops\n- **Date", `field "Deciders" was added`},
		{"label removed", "- **Date:** 2026-01-05\n", "", `field "Date" was removed`},
		{"enforcement weakened", "** enforced", "** manual", `field "Enforcement" was changed`},
		{"status removed", "- **Status:** Accepted\n", "", "has lost its status"},
		{"back to draft", "Accepted", "Draft", "cannot return to proposed"},
		{"body", "one queue", "two queues", "was changed"},

		{"superseded", "Accepted", "Superseded by [ADR-2](0002-table.md)", ""},
		{"amended-by label", "- **Date", "- **Amended by:** ADR-2\n- **Date", ""},
		{"amended-by note", "- **Date", "Amended by [ADR-2](0002-table.md), for retries.\n- **Date", ""},
		{"banner", "- **Status", "> **Superseded by ADR-2.**\n\n- **Status", ""},
		{"relation added", "**Relations:** none", "**Relations:** supersedes ADR-2", ""},
		{"implementation status", "not-started", "partial (the reader\n  is done)", ""},
		{"check re-pointed", "make:test", "\n  - make:check\n  - make:lint", ""},
		{"listed as mutable", "team a", "team b", ""},
		{"labels run together", "Accepted\n- **Date", "Accepted **Date", ""},
		{"heading number", "# 11. ", "# 1. ", ""},
		{"reflowed without spaces", "一つの\nキュー", "一\nつのキュー", ""},
	})
	run(t, "plain", "docs/adr/0002-table.md", []edit{
		{"cell changed", "2026-01-06", "2026-02-06", `field "Date" was changed`},
		{"status cell", "| Rejected |", "| Archived           |", ""},
		{"realigned", "|---|---|", "| :----- | ------- |", ""},
	})
	run(t, "plain", "docs/adr/0003-section.md", []edit{
		{"status section", "Accepted\n", "Superseded by [2. Table](0002-table.md)\n\nAmends [1. Queue](0001-queue.md)\n", ""},
		{"reference repaired", "https://example.com/a", "https://example.org/b", ""},
		{"appended before the references", "\n[", "\nMore was learnt.\n\n[", ""},
		{"enforcement filled in", "## Status", "Enforcement: manual\nEnforced by: review\n\n## Status", ""},
		{"moved to v1", "# 3. Section\n\nDate: 2026-01-07\n\n## Status\n\nAccepted\n",
			"---\ncontract: adr/v1\nstatus: accepted\n---\n# ADR-3: Section\n\n## Summary\n\nIn short.\n", ""},
		{"rewritten on the way to v1", "# 3. Section\n\nDate: 2026-01-07\n\n## Status\n\nAccepted\n\n## Decision\n\nFollow",
			"---\ncontract: adr/v1\nstatus: accepted\n---\n# ADR-3: Section\n\n## Decision\n\nIgnore", "was changed"},
	})
	run(t, "plain", "docs/adr/ADR-0004-toml.toml", []edit{
		{"header", `"Tables"`, `"Chairs"`, `field "title" was changed`},
		{"content", "Use tables.", "Use chairs.", "7:12: error: ADR-0004 is frozen, and its decision was changed"},
		{"status", `"accepted"`, "\"superseded\"\nsuperseded_by = \"ADR-0002\"", ""},
		{"content appended", "Use tables.", `Use tables.\n\nAmended later.`, ""},
	})
}

func run(t *testing.T, fixture, file string, edits []edit) {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/" + fixture + ".txtar")
	if err != nil {
		t.Fatal(err)
	}
	root := checktest.Commit(t, archive.Files)
	name := filepath.Join(root, file)
	original, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range edits {
		t.Run(e.name, func(t *testing.T) {
			text := string(original) + e.new
			if e.old != "" {
				text = strings.Replace(string(original), e.old, e.new, 1)
			}
			if text == string(original) {
				t.Fatalf("the record does not hold %q", e.old)
			}
			for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
				if err := os.WriteFile(name, []byte(saved), 0o666); err != nil {
					t.Fatal(err)
				}
				if got := findings(t, root); len(got) != min(len(e.want), 1) || !strings.Contains(strings.Join(got, ""), e.want) {
					t.Fatalf("got %q, want %q", got, e.want)
				}
			}
		})
	}
}

func findings(t *testing.T, root string) (lines []string) {
	t.Helper()
	res := checktest.Check(t, root)
	for _, f := range res.Findings {
		unreadable := f.Rule == "syntax" && f.Severity == "error"
		if f.Rule == "frozen" || unreadable {
			lines = append(lines, fmt.Sprintf("%s: %s", f.Pos, f.Text()))
		}
	}
	isAdvice := func(note string) bool { return strings.Contains(note, "adrvet migrate") }
	return append(lines, slices.DeleteFunc(res.Notes, isAdvice)...)
}
