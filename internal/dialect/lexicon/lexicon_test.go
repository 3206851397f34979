package lexicon

import (
	"maps"
	"testing"
)

var team = Lexicon{Aliases: map[string]string{"parked": "proposed", "open": "accepted", "stand": "status"}}

func TestStatus(t *testing.T) {
	for _, test := range []struct {
		text   string
		status Status
		word   string
	}{
		{"Accepted, with doubts", Accepted, "Accepted"},
		{"Final review", Proposed, "Final review"},
		{"Superseded in part by ADR-3", Accepted, "Superseded in part"},
		{"This ADR is now rejected", Rejected, "rejected"},
		{"~~Proposed~~ Withdrawn", Abandoned, "Withdrawn"},
		{"Proposed (2025) -> Accepted", Accepted, "Accepted"},
		{"[ ] Proposed [x] Accepted", Accepted, "Accepted"},
		{"<b>Obsolete</b>", Deprecated, "Obsolete"},
		{":tada: Done", Accepted, "Done"},
		{"2026-01-02 Proposed\n2026-02-03 Rejected", Rejected, "Rejected"},
		{"2026-01-02 Proposed\n2026-02-03 Revised", Proposed, "Proposed"},
		{"Deprecated / Superseded", Deprecated, "Deprecated"},
		{"[accepted] <!-- optional -->", Accepted, "accepted"},
		{"Proposed | partly superseded by ADR-3", Proposed, "Proposed"},
		{"{Active}", Accepted, "Active"},
		{"Parked", Proposed, "Parked"},
		{"Open", Accepted, "Open"}, // the team's word wins

		{"Proposed | Accepted", "", ""},
		{"[ ] Proposed", "", ""},
		{"{Proposed, Accepted}", "", ""},
		{"Drafty", "", ""},
		{"Phase 2 is next", "", ""},
	} {
		status, start, end := team.Status(test.text)
		if word := test.text[start:end]; status != test.status || word != test.word {
			t.Errorf("%q is %q by %q, want %q by %q", test.text, status, word, test.status, test.word)
		}
	}
}

func TestInTitle(t *testing.T) {
	for title, want := range map[string]string{
		"Use X (draft)":               "draft",
		"Use X [Superseded by ADR-3]": "Superseded",
		"Use X - REJECTED":            "REJECTED",
		"Queues: rejected messages":   "",
		"Use X (draft mode)":          "",
	} {
		if got, _, _ := InTitle(title); got != want {
			t.Errorf("InTitle(%q) = %q, want %q", title, got, want)
		}
	}
}

func TestClauses(t *testing.T) {
	for text, want := range map[string]map[string]Status{
		"Accepted for D1-D2; D5 is still proposed": {"D1": Accepted, "D2": Accepted, "D5": Proposed},
		"accepted for D1, D2 proposed":             {"D1": Accepted, "D2": Proposed},
		"**D1 and D3a** rejected":                  {"D1": Rejected, "D3A": Rejected},
		"Accepted; see D1":                         {},
	} {
		if got := team.Clauses(text); !maps.Equal(got, want) {
			t.Errorf("Clauses(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestInClauseHeading(t *testing.T) {
	for heading, want := range map[string]Status{
		"D5: Cache it (proposed)":     Proposed,
		"D5: Cache it (draft tables)": "",
		"D5: Proposed":                "",
	} {
		if got := team.InClauseHeading(heading); got != want {
			t.Errorf("InClauseHeading(%q) = %q, want %q", heading, got, want)
		}
	}
}

func TestKey(t *testing.T) {
	for name, want := range map[string]string{
		"Superceded by": "superseded_by",
		"supersededBy":  "superseded_by",
		"**Stand:**":    "status",
		"Decision date": "decision_date",
	} {
		if got := team.Key(name); got != want {
			t.Errorf("Key(%q) = %q, want %q", name, got, want)
		}
	}
}
