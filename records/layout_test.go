package records_test

import (
	"strings"
	"testing"

	"github.com/adrvet/adrvet/records"
)

func TestLanguagesAndLayouts(t *testing.T) {
	const superseded = "superseded ADR-0003"
	for text, want := range map[string]string{
		"# X\n\n## Statut\n\nAcceptée\n":                          "accepted",
		"# X\n\n**Statut\u00a0:** Remplacé par l'ADR-3\n":         superseded,
		"# X\n\n## État\n\nRejeté\n":                              "rejected",
		"# X\n\n## État\n\nActif ou passif, selon le nœud.\n":     "",
		"# X\n\nStatus: Ersetzt durch ADR-3\n":                    superseded,
		"# X\n\nStatus: Durch [Drei](0003-three.md) ersetzt\n":    superseded,
		"# X\n\nStatus: Ersetzt (ADR-3)\n":                        superseded,
		"# X\n\nStatus: Teilweise ersetzt durch ADR-3\n":          "accepted",
		"# X\n\n- Estado: Reemplazada por el ADR-3\n":             superseded,
		"---\nestado: proposta\n---\n":                            "proposed",
		"# X\n\nStatus: Substituído pelo ADR-3\n":                 superseded,
		"# X\n\nStatus: Vervangen\nVervangen door: ADR-3\n":       superseded,
		"# X\n\n| Stato | Sostituita dall'ADR-3 |\n":              superseded,
		"# X\n\n- ステータス: 採用（条件付き）\n":                              "accepted",
		"# X\n\n## ステータス\n\n承認待ち\n":                               "proposed",
		"# X\n\n- ステータス: ADR-3 により置換\n":                           superseded,
		"# X\n\n- ステータス: 廃止（ADR-3 に置き換え）\n":                       "deprecated ADR-0003",
		"# X\n\n**状态**：已被ADR-3取代\n":                               superseded,
		"# X\n\n状态:已接受\n":                                         "accepted",
		"# X\n\n## 상태 (Status)\n\n승인됨\n":                          "accepted",
		"# X\n\n- 상태: 대체됨([ADR-3](0003-three.md))\n":              superseded,
		"# X\n\n## 상태\n\nADR-3으로 대체됨\n":                           superseded,
		"# X\n\n## Статус\n\nЗаменён на ADR-3\n":                  superseded,
		"# X\n\n<span class=\"status old\">REJECTED</span>\n":     "rejected",
		"# X\n\n![](https://b.example/badge/status-draft-red)\n":  "proposed",
		"# X\n\nStatus: ![s](/badge/Status-Accepted-green)\n":     "accepted",
		"# X\n\n<Badge type=\"tip\" text=\"Accepted\" />\n":       "accepted",
		"# X\n\n![Draft flow of orders](flow.png)\n":              "",
		"# X\n\n```yaml\nstatus: rejected\n```\n":                 "rejected",
		"# X\n\n```yaml\njob:\n  status: active\n```\n":           "",
		"# X\n\n## Context\n\n```yaml\nstatus: active\n```\n":     "",
		"= X\nA team\nv1.0\n:status: draft\n\n* Status: {status}": "proposed",
		"# Superseded: Use X\n":                                   "superseded",
		"# 1. SUPERSEDED Use X\n":                                 "superseded",
		"# Superseded orders are kept\n":                          "",
		"# X\n\nStatus: Proposed or Accepted\n":                   "",

		// Whose successor it is.
		"# X\n\n## Status\n\nAccepted\n\nExtended by ADR-2, which adds Y. Superseded by ADR-3.\n": "accepted",
		"# X\n\n## Status\n\nAccepted. Amends ADR-2. Superseded by ADR-3.\n":                      superseded,
		"# X\n\nStatus: Accepted\nRelated: ADR-2; superseded by ADR-3\n":                          "accepted",
		"# X\n\nStatus: Superseded\nRelated: ADR-3\n":                                             "superseded",
		"# X\n\nStatus: Superseded\n\n<p>Superseded by: <a href=\"0003-three.md\">Three</a></p>":  superseded,
	} {
		if got := describe(readOne("0001-x.md", text, "")); got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

func TestSupersedesInLaterSection(t *testing.T) {
	for line, want := range map[string]int{
		"Supersedes [0002]":                 1,
		"Remplace ADR-2.":                   1,
		"Replaces ADR-2's cache with Redis": 0,
		"Replaces ADR-2 once we reach v2.":  0,
	} {
		r := readOne("0001-x.md", "# X\n\nStatus: Accepted\n\n## Context\n\n"+line+"\n", "")
		if got := len(r.Out("supersedes")); got != want {
			t.Errorf("%q supersedes %d records, want %d", line, got, want)
		}
	}
}

func TestTitleAndNumberFromTheName(t *testing.T) {
	for _, test := range []struct{ file, text, title, number string }{
		{"0001-cold-store.md", "## Context\n\n## Decision\n", "cold store", ""},
		{"0001-x.md", "## Cold store\n", "Cold store", ""},
		{"030-cold-store.md", "# 29 Cold store\n", "Cold store", "29"},
		{"030-x.md", "# 30 Cold store\n", "Cold store", "30"},
		{"030-12-factor.md", "# 12 factor apps\n", "12 factor apps", ""},
		{"030-twelve.md", "# 12 factor apps\n", "12 factor apps", ""},
		{"DR-030-x.md", "# DR-030: Cold store\n", "Cold store", "30"},
	} {
		if r := readOne(test.file, test.text, ""); r.Title != test.title || r.HeadingNumber() != test.number {
			t.Errorf("%+v has the title %q and the number %q", test, r.Title, r.HeadingNumber())
		}
	}
}

func TestHasNumberedDecision(t *testing.T) {
	r := readOne("0001-x.md", "# X\n\n## Decision\n\n1. A\n2. B\n   1. b\n\n## Risks\n\n1. A\n2. B\n3. C\n", "")
	for clause, want := range map[string]bool{"D1": true, "D2": true, "D3": false, "D0": false, "D2.1": true} {
		if r.HasNumberedDecision(clause) != want {
			t.Errorf("HasNumberedDecision(%q) is not %t", clause, want)
		}
	}
	if flat := readOne("0001-x.md", "# X\n\n## Decision\n\n1. A\n2. B\n", ""); flat.HasNumberedDecision("D2.1") {
		t.Error("a flat list has a part")
	}
}

func TestWhichPagesAreRecords(t *testing.T) {
	const (
		record = "# X\n\nStatus: Accepted\n\n## Decision\n"
		notes  = "# Notes\n"
	)
	for _, test := range []struct {
		file, text string
		isRecord   bool
	}{
		{"docs/adr/talk/0001-a.md", notes, false},
		{"docs/adr/0001-a-appendix.md", "# Tables\n\nStatus: Draft\n", false},
		{"docs/adr/0001-amendment-2.md", record, false},
		{"docs/adr/0001-phase-2.md", "# X\n\nStatus: Addendum to ADR-1\n\n## Decision\n", false},
		{"docs/adr/0001-b.md", notes, true}, // a true collision
		{"docs/adr/ja/0001-a.md", record, false},
		{"docs/adr/0001-a_ja.md", record, false},
		{"qa/adr-001-run.md", "# Test report: ADR-001\n\nStatus: Complete\n", false},
		{"site/adr/0001-a.md", "--8<-- \"docs/adr/0001-a.md\"\n", false},
		{"web/adr/0001-a.md", notes, true},
		{"docs/adr/0000-x.md", "# X\n\nStatus: Proposed\nDate: YYYY-MM-DD\n", false},
		{"docs/adr/0000-all.md", "# All\n\n- [A](0001-a.md)\n- [B](0002-b.md)\n", false},
		{"docs/adr/0000-use-madr.md", "# Use MADR\n\n## Decision Outcome\n", true},
		{"docs/adr/adr-review-2026-07-17.md", notes, false},
		{"wiki/adr/0009-x.md", record, true},
		{"wiki/adr-0009-x.md", record, false},
		{".changeset/adr-0009-x.md", notes, false},
		{"docs/archive/12_design.md", "# Design\n\nStatus: Final\n\nA decision table.\n", false},
		{"docs/adr/DR-006-x.md", record, true},
		{"docs/DR-006-x.md", record, false},
		{"docs/adr/use-x.adr.md", record, true},
		{"src/cart/use-x.adr.md", record, true},
		{"commands/new.adr.md", "# Write a record\n\n## Usage\n", false},
	} {
		repo := open(files{"docs/adr/0001-a.md": record, test.file: test.text})
		if isRecord := repo.At(test.file) != nil; isRecord != test.isRecord || repo.At("docs/adr/0001-a.md") == nil {
			t.Errorf("%s: is a record: %t, want %t", test.file, isRecord, test.isRecord)
		}
	}
}

func TestSuccessorsInOtherNumberings(t *testing.T) {
	for _, ids := range []string{"ADR-410-1 ADR-410-2", "DR-006 DR-007"} {
		older, newer, _ := strings.Cut(ids, " ")
		repo := open(files{
			"adr/" + older + "-a.md": "Status: Superseded by " + newer,
			"adr/" + newer + "-b.md": "Status: Accepted",
		})
		if got := describe(repo.At("adr/" + older + "-a.md")); got != "superseded "+newer {
			t.Errorf("%s is %q", older, got)
		}
	}
}

func TestLatestVersionIsTheRecord(t *testing.T) {
	repo := open(files{
		"adr/0001-a.md":     "Status: Superseded",
		"adr/0001-a.v2.md":  "Status: Superseded",
		"adr/0001-a.v10.md": "Status: Accepted",
	})
	if got := repo.Logs[0].Records; len(got) != 1 || got[0].Path != "adr/0001-a.v10.md" {
		t.Errorf("the records are %v", got)
	}
}

func TestHeadingsGiveLetters(t *testing.T) {
	repo := open(files{"adr/007-a.md": "# ADR-007a: A", "adr/007-b.md": "# ADR-007b: B", "adr/008-c.md": "# ADR-008c: C"})
	if got := strings.Join(records.IDs(repo.Logs[0].Records), " "); got != "ADR-007a ADR-007b ADR-008" {
		t.Errorf("the ids are %s", got)
	}
}

func TestBodyLimitsSupersedes(t *testing.T) {
	for body, want := range map[string]string{
		"This **supersedes ADR-2 on storage only**.":        "accepted",
		"It partly supersedes [ADR-2](0002-two.md).":        "accepted",
		"It supersedes the retry clause of ADR-0002.":       "accepted",
		"It supersedes ADR-2. Only the name stays.":         "superseded ADR-0001",
		"It supersedes ADR-2, and the retry part of ADR-3.": "superseded ADR-0001",
	} {
		r := readOne("0001-x.md", "---\nstatus: accepted\nsupersedes: 2\n---\n## Decision\n\nWe move. "+body, "")
		if got := describe(r.Edges[0].To); got != want {
			t.Errorf("after %q, the older record is %q, want %q", body, got, want)
		}
	}
}

func TestSharedNumberIsSupersededOnlyByItsOwnWord(t *testing.T) {
	repo := open(files{
		"adr/0001-a.md": "Status: Superseded by ADR-2",
		"adr/0001-b.md": "Status: Accepted",
		"adr/0002-c.md": "Status: Accepted\nSupersedes: ADR-1",
	})
	for file, want := range map[string]string{"adr/0001-a.md": "superseded ADR-0002", "adr/0001-b.md": "accepted"} {
		if got := describe(repo.At(file)); got != want {
			t.Errorf("%s is %q, want %q", file, got, want)
		}
	}
}

func TestAcceptedRecordThatNamesItsSuccessorStands(t *testing.T) {
	repo := open(files{
		"adr/0001-a.md": "Status: Accepted, though the retry rule is gone (ADR-0002)",
		"adr/0002-b.md": "Status: Accepted\nSupersedes: ADR-1",
	})
	if got := describe(repo.At("adr/0001-a.md")); got != "accepted" {
		t.Errorf("it is %q", got)
	}
}

func TestTaskNamedAfterARecordIsNone(t *testing.T) {
	repo := open(files{
		"docs/adr/0019-cache.md":            "Status: Accepted",
		"docs/specs/TASK-adr-0019-evict.md": "Status: Draft",
	})
	if repo.At("docs/specs/TASK-adr-0019-evict.md") != nil {
		t.Error("the task is a record")
	}
}

func TestOtherMarkups(t *testing.T) {
	for file, text := range map[string]string{
		"0001-a.rst":  "X\n####\n\nStatus\n^^^^^^\n\nAccepted\n",
		"0001-b.rst":  "****\nX\n****\n\n:Status: Accepted\n",
		"0001-c.adoc": "= X\n\n== Status\n\nAccepted\n",
		"0001-d.adoc": "X\n===\n\nStatus\n~~~~~~\n\n// Status: Rejected\nAccepted\n",
	} {
		if r := readOne(file, text, ""); r.Title != "X" || r.Status != "accepted" {
			t.Errorf("%s has the title %q and the status %q", file, r.Title, r.Status)
		}
	}
}

func TestNestingPastTheLimit(t *testing.T) {
	r := readOne("0001-x.md", "# X\n\nStatus: Accepted\n\n"+strings.Repeat("> ", 100)+"deep\n", "")
	if len(r.Problems) != 1 || r.Problems[0].Pos.Line != 5 || r.Status != "accepted" {
		t.Errorf("got the problems %v and the status %q", r.Problems, r.Status)
	}
}
