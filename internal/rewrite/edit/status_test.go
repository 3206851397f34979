package edit_test

import (
	"strings"
	"testing"

	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
)

func TestOldStatusStaysTrue(t *testing.T) {
	for before, want := range map[string]string{
		"Accepted":                              "Archived",
		"**Approved**":                          "**Archived**",
		"Implemented":                           "Archived; was Implemented",
		"Accepted in <https://example.com/12>":  "Archived; was Accepted in <https://example.com/12>",
		"Accepted (2020-01-02)":                 "Archived; was Accepted (2020-01-02)",
		"Accepted\nby the board":                "Archived; was Accepted\nby the board",
		"2020-01-02 Accepted":                   "Archived; was 2020-01-02 Accepted",
		"Superseded by ADR-2":                   "Archived; Superseded by ADR-2",
		"Accepted, amends ADR-3":                "Archived, amends ADR-3",
		"Accepted 2020-01-02, amends ADR-3":     "Archived; was Accepted 2020-01-02; amends ADR-3",
		"2020-01-02 Draft\n2020-02-03 Accepted": "Archived\n\n2020-01-02 Draft\n2020-02-03 Accepted",
	} {
		const header = "# T\n\n## Status\n\n"
		old, _ := logOf(".md", header+before+"\n")
		e := edit.Of(old)
		e.SetStatus(records.Archived)
		got, err := applied(e)
		if got != header+want+"\n" {
			t.Errorf("%q: got %q, %v; want %q", before, strings.TrimPrefix(got, header), err, want)
		}
		if now, _ := logOf(".md", got); now.Status != records.Archived || len(now.Edges) != len(old.Edges) {
			t.Errorf("%q now reads as %s, with the edges %v", before, now.Status, now.Edges)
		}
	}
}

func TestDraftInTitle(t *testing.T) {
	old, _ := logOf(".rst", "Poll (draft)\n============\n\n:Status: Draft\n")
	e := edit.Of(old)
	e.SetStatus(records.Accepted)
	if got, err := applied(e); got != "Poll (accepted)\n===============\n\n:Status: Accepted\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestReasonWithMarkupInRST(t *testing.T) {
	old, _ := logOf(".rst", "Poll\n====\n\n:Status: Draft\n")
	e := edit.Of(old)
	e.Note("2030-01-02", records.Rejected, "see `x`\nand y")
	if got, err := applied(e); !strings.Contains(got, "Reason::\n\n    \"see `x`\\nand y\"\n") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestStatusThatIsAListIsNotOverwritten(t *testing.T) {
	old, _ := logOf(".md", "---\nstatus: [built, piloted]\n---\n# T\n")
	e := edit.Of(old)
	e.SetStatus(records.Archived)
	if got, err := applied(e); err == nil {
		t.Errorf("got %q", got)
	}
}

func TestOutright(t *testing.T) {
	for text, want := range map[string]bool{
		"Amends: ADR-3\nSupersedes: ADR-2":                                  true,
		"## Status\n\nAccepted. Supersedes ADR-2":                           true,
		"## Status\n\nAccepted\n\nAmends ADR-3\n\nSupersedes ADR-2":         true,
		"## Status\n\nAccepted\n\nSupersedes ADR-3 and ADR-2 on 2020-01-02": true,
		"Status: Accepted\n\n> Superseded by [the new one](ADR-2-new.md).":  true,
		"## Links\n\n- Amends ADR-3\n- Superseded by ADR-2":                 true,

		"## Status\n\nAccepted\n\nExtended by ADR 3, which adds keys. Superseded by ADR 2": false,
		"Status: Accepted\n\n## Links\n\n- ADR-3\n  - Superseded by ADR-2":                 false,
		"Supersedes: ADR-2 if the trial succeeds":                                          false,
		"Supersedes: ADR-2 (planned)":                                                      false,
		"Supersedes: ADR-2 (Retries)":                                                      false,
		"Supersedes: ADR-2?":                                                               false,
		"Supersedes: [ADR-3](ADR-2-new.md)":                                                false,
	} {
		r, other := logOf(".md", "# ADR-1: T\n\n"+text+"\n")
		got := false
		for _, e := range r.Out(records.Supersedes, records.SupersededBy) {
			got = got || (e.To == other && edit.Outright(e))
		}
		if got != want {
			t.Errorf("%q says so outright: got %v", text, got)
		}
	}
}
