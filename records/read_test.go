package records_test

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

type files map[string]string

func open(all files, dirs ...string) *records.Repo {
	read := func(path string, _ int64) (*source.File, error) {
		if text, ok := all[path]; ok {
			return source.Decode(path, []byte(text)), nil
		}
		return nil, fs.ErrNotExist
	}
	listing := source.Listing{Files: slices.Sorted(maps.Keys(all))}
	return records.Discover(records.Source{Listing: listing, Read: read}, dirs...)
}

// readOne reads a record in a log that also has the accepted records 2 and 3.
func readOne(name, text, config string) *records.Record {
	return open(files{
		"docs/adr/" + name: text, "docs/adr/adr.yaml": config, "docs/rfc/0003-other.md": "",
		"docs/adr/0002-two.md": "Status: Accepted", "docs/adr/0003-three.md": "Status: Accepted",
	}).At("docs/adr/" + name)
}

// describe gives the standing, then any successors.
func describe(r *records.Record) string {
	return strings.TrimSpace(fmt.Sprint(r.Standing(), " ", strings.Join(records.IDs(r.Successors()), " ")))
}

var statuses = []struct{ text, want string }{
	{"# 1. X\n\n## Status\n\nAccepted\n", "accepted"},
	{"---\nstatus: \"proposed\"\n---\n# X\n", "proposed"},
	{"# X\n\n- **Status**: Implemented\n", "accepted"},
	{"# X\n\n**Status:** In Review\n", "proposed"},
	{"# X\n\n## Why\n\nIt is fast.\n\nStatus: Accepted\n", "accepted"},
	{"# X\n\n## Vans\n\nStatus: Accepted\n\n## Bikes\n\nStatus: Rejected\n", ""},
	{"# X\n\n* Status: *rejected*.\n", "rejected"},
	{"# X\n\n| | |\n|---|---|\n| **Status** | Approved |\n", "accepted"},
	{"# X\n\n| Date | Status |\n|---|---|\n| 2026-01-02 | Draft |\n", "proposed"},
	{"# X\n\nDate: 2026-01-02 | Status: withdrawn | Owner: a team\n", "abandoned"},
	{"# X\n\n**Date:** 2026-01-02 · **Status:** ✅ Accepted\n", "accepted"},
	{"# X\n\n## Status: Deprecated\n", "deprecated"},
	{"Use X\n=====\n\nStatus\n------\n\nAccepted\n", "accepted"},
	{"# X\n\n## Changelog\n\n- 2026-01-02: draft\n\n## Context\n\nText.\n\n" +
		"## Status\n\n> Pick one.\n\nAccepted\n", "accepted"},
	{"<!--\nA licence.\n-->\n\n# X\n\nStatus: Accepted\n", "accepted"},
	{"# X\n\nStatus: ~~Proposed~~ Accepted\n", "accepted"},
	{"---\n{status: accepted, date: 2026-01-02}\n---\n", "accepted"},
	{"---\n{\n  \"status\": \"accepted\"\n}\n---\n", "accepted"},
	{"---\nstate: accepted\n---\n", "accepted"},
	{"# X\n\n**Date** 2026-01-02\n\n**Status** Accepted\n", "accepted"},
	{"# X\n\nStatus - Accepted\n", "accepted"},
	{"# X\n\n**Decision status:** Accepted\n", "accepted"},
	{"# X\n\n2026-01-02 · Status: draft\n", "proposed"},
	{"# X\n\n> Status · Accepted\n> Date · 2026-01-02\n", "accepted"},
	{"# X\n\n**Status:** Zaakceptowana\n", "accepted"},
	{"# X\n\n## ADR Identity\n\n| Field | Value |\n|---|---|\n| **Status** | [x] Accepted |\n", "accepted"},
	{"# X\n\nField | Value\n--|--\nStatus | Accepted\n", "accepted"},
	{"# X\n\n<table><tr><th>Status</th><td>Accepted</td></tr></table>\n", "accepted"},
	{"# X\n\nStatus\n: Accepted\n", "accepted"},
	{"# X\n\n## A subtitle\n\n- Status: Accepted\n- Date: 2026-01-02\n", "accepted"},
	{"# X\n\n## Status - Accepted\n", "accepted"},
	{"# X\n\n## Status\n\nWhere does this stand?\n\n- Approved\n", "accepted"},
	{"X\n===\n\nStatus\n**Draft**\n", "proposed"},
	{"---\ntitle: X\n---\n\n## ADR 0001 — X\n\n- Status: Decided\n", "accepted"},
	{"# 001 — OUTDATED Use X\n", "deprecated"},
	{"# X\n\nStatus: In progress\n", "proposed"},
	{"# X\n\n## `status:open` marks new work\n", ""},
	{"# Superseded cache policy\n\nThis early decision is superseded by the new client.\n", "superseded"},
	{"# Superseded orders are kept\n\nAn order is superseded by its successor.\n", ""},
	{"---\nstatus: superseded-in-part\nsuperseded_by: [2]\n---\n", "accepted"},
	{"# X\n\n## Status\n\n### Accepted\n", "accepted"},
	{"# X\n\n## Status\n\nThis ADR is accepted.\n", "accepted"},
	{"# X\n\n## Status\n\nCurrent status: Proposed\n", "proposed"},
	{"# X\n\n## Status\n\nAmends ADR-3\n\nAccepted\n", "accepted"},
	{"# X\n\n## Status\n\n- 2026-01-02 Proposed\n- 2026-02-03 Rejected\n", "rejected"},
	{"# X\n\n## Status\n\n- 2026-01-02 Proposed\n- 2026-02-03 Revised\n", "proposed"},
	{"# X\n\n## Status\n\n> For example:\n>\n>     Accepted\n\nProposed\n", "proposed"},
	{"# X\n\nStatus: Accepted (v1 -> draft mode)\n", "accepted"},
	{"# X\n\nStatus: Proposed (2025) -> Accepted\n", "accepted"},

	// Not the record's status.
	{"# X\n\nImplementation status: done\n", ""},
	{"# X\n\nState of play: open\n", ""},
	{"# X\n\n## Status\n\n- [ ] Proposed\n- [ ] Accepted\n", ""},
	{"# X\n\nStatus: Superseded by ADR-3 (stage 1 only — stage 2 remains in force)\n", "accepted"},
	{"# X\n\n## Document Metadata\n\n| Field | Value |\n|---|---|\n| Status | Accepted |\n", "accepted"},
	{"# X\n\nStatus: To be discussed with the team\n", "proposed"},
	{"# X\n\nStatus: Partially shipped\n", "accepted"},
	{"# X\n\nStatus: Phase 1 landed\n", "accepted"},
	{"# X\n\nStatus: Phase 2 rejected\n", ""},
	{"# X\n\n## Status\n\n* Proposed May 2021\n* Accepted June 2021\n", "accepted"},
	{"# X\n\n## Status\n\n> For example:\n>\n>     Accepted\n", ""},
	{"# X\n\n### Status Quo\n\nRejected by all.\n", ""},
	{"# X\n\n```\nStatus: Accepted\n```\n", ""},
	{"# X\n\n## Options\n\n- Status: abandoned\n", ""},
	{"# X\n\n## Status\n\n{Proposed | Accepted | Rejected}\n", ""},
	{"# X\n\nStatus: Phase 2 is next\n", ""},

	// Supersession.
	{"# X\n\n## Status\n\nSuperseded\n\n[Three](0003-three.md)\n", "superseded ADR-0003"},
	{"# X\n\n## Status\n\nSuperceded by [3. Three](0003-three.md)\n", "superseded ADR-0003"},
	{"# X\n\n**Status:** Superseded by\nADR-0003\n", "superseded ADR-0003"},
	{"# X\n\nStatus: Superseded by ADR-2 and ADR-3\n", "superseded ADR-0002 ADR-0003"},
	{"# X\n\nStatus: Implemented. Superseded by ADR-3\n", "superseded ADR-0003"},
	{"# X\n\nStatus: Superseded\nSuperseded by: ADR-3 (which builds on ADR-2)\n", "superseded ADR-0003"},
	{"---\nstatus: Superseded\n---\n# X\n\n> **Superseded by [ADR-3](0003-three.md).**\n", "superseded ADR-0003"},
	{"---\nstatus: superseded\nsuperseded_by: 003\n---\n", "superseded ADR-0003"},
	{"# X\n\nStatus: Superseded\n\n## Related\n\n- Superseded by ADR-3\n- See ADR-2\n", "superseded ADR-0003"},
	{"# X\n\nStatus: Superseded by #1883\n", "superseded"},
	{"# X\n\nStatus: Superseded by [an RFC](../rfc/0003-other.md)\n", "superseded"},
	{"# X\n\nStatus: Accepted on 2026-01-02, later superseded by ADR-3\n", "superseded ADR-0003"},
	{"# X\n\nStatus: Superseded by ADR-3 for simplicity\n", "superseded ADR-0003"},
	{"# X\n\nStatus: Superseded by ADR-3 - Rules engine\n", "superseded ADR-0003"},
	{"# X\n\nStatus: Superseded by [[0003-three|Three]]\n", "superseded ADR-0003"},
	{"# X\n\nStatus: superseded-by-0003\n", "superseded ADR-0003"},
	{"# X\n\nStatus: Deprecated / Superseded by ADR-3\n", "deprecated ADR-0003"},
	{"# X\n\n## Status\n\nThis ADR has been **superseded** by ADR 3.\n", "superseded ADR-0003"},
	{"# X (Superseded by ADR-3)\n", "superseded ADR-0003"},
	{"---\nstatus: superseded\nlinks:\n  - {kind: superseded-by, target: 3}\n---\n", "superseded ADR-0003"},

	{"# X\n\nStatus: Superseded by ADR-2 and by ADR-3\n", "superseded ADR-0002 ADR-0003"},
	{"# X\n\nStatus: Superseded by ADR-2 for storage and ADR-3 for transport\n", "superseded ADR-0002 ADR-0003"},
	{"# X\n\nStatus: Superseded by ADR-2, and later by ADR-3\n", "superseded ADR-0002 ADR-0003"},
	{"# X\n\nStatus: Implemented. Superseded by ADR-3 (Rules engine)\n", "superseded ADR-0003"},
	{"# X — Superseded by ADR-3\n", "superseded ADR-0003"},
	{"# Guests - rejected by default\n", ""},

	// As people type it.
	{"# X\n\n> ℹ️ Superseded by ADR-3.\n", "superseded ADR-0003"},
	{"# X\n\n> :warning: **Superseded by** ADR-3.\n", "superseded ADR-0003"},
	{"# X\n\n:pushpin: **Status:** ℹ️ Accepted\n", "accepted"},
	{"# X\n\n## :memo: Status\n\n:+1: Accepted\n", "accepted"},
	{"# X\n\n## ℹ️ Status\n\n👍🏽 Accepted\n", "accepted"},
	{"# X\n\nStatus:\u00a0In\u00a0review\n", "proposed"},
	{"# X\n\n- **Status:**\u00a0Superseded\u00a0by\u00a0ADR\u00a03\n", "superseded ADR-0003"},
	{"# X\n\n## Status\u00a0\n\n\u00a0Superseded\u00a0in\u00a0part by ADR-3\n", "accepted"},
	{"# X\n\n##\u00a0Status\n\nAccepted\n", "accepted"},
	{"---\nstatus:\u00a0accepted\ntitle: X\n---\n", "accepted"},
	{"---\ntitle: Vans: by day\nstatus: superseded\nsuperseded_by: ADR-3\n---\n", "superseded ADR-0003"},

	// Still in force.
	{"# X\n\nStatus: §3 superseded by ADR-3\n", "accepted"},
	{"# X\n\nStatus: Accepted. Superseded by ADR-3 as far as retries go\n", "accepted"},
	{"# X\n\nStatus: Superseded by ADR-2. Reinstated by ADR-3\n", "accepted"},
	{"# X\n\nStatus: Superseded by ADR-3 for the web client only\n", "accepted"},
	{"# X\n\nStatus: Accepted\nSuperseded by: ADR-3 (the cache only; the rest stands)\n", "accepted"},
	{"# X\n\nStatus: Accepted\nSuperseded by: ADR-3 — **the cache only**\n", "accepted"},
	{"# X\n\nStatus: Accepted. Amended by ADR-3\n", "accepted"},
	{"# X\n\n## Status\n\nAccepted, though one of its options was\nsuperseded by ADR-3.\n", "accepted"},
	{"# X\n\nStatus: Superseded in part by ADR-3\n", "accepted"},
	{"# X\n\nStatus: Accepted\nSuperseded by: none\n", "accepted"},
}

func TestStatus(t *testing.T) {
	for _, test := range statuses {
		if got := describe(readOne("0001-x.md", test.text, "")); got != test.want {
			t.Errorf("%q is %q, want %q", test.text, got, test.want)
		}
	}
}

func TestOtherFormats(t *testing.T) {
	for name, text := range map[string]string{
		"ADR-0001-x.toml": "[govctl]\ntitle = \"Use X\"\nstatus = \"superseded\"\nsuperseded_by = \"ADR-0003\"\n" +
			"[[content.alternatives]]\nstatus = \"rejected\"\n",
		"0001-x.adoc": "= 1. Use X\n\n== Status\n\nSuperseded by ADR-3\n",
		"0001-x.rst":  "Use X\n=====\n\nStatus\n------\n\nSuperseded by ADR-3\n",
	} {
		if r := readOne(name, text, ""); describe(r) != "superseded ADR-0003" || r.Title != "Use X" {
			t.Errorf("%s is %q, with the title %q", name, describe(r), r.Title)
		}
	}
}

func TestAliases(t *testing.T) {
	const text = "# 1. X\n\n## Stand\n\nErsetzt durch ADR-3\n"
	if got := describe(readOne("0001-x.md", text, "")); got != "" {
		t.Errorf("without aliases, it is %q", got)
	}
	const config = "aliases: {Stand: status, ersetzt: superseded}"
	if got := describe(readOne("0001-x.md", text, config)); got != "superseded ADR-0003" {
		t.Errorf("with aliases, it is %q", got)
	}
}

func TestDate(t *testing.T) {
	for text, want := range map[string]string{
		"---\ndate: 2026-03-09\n---\n":     "2026-03-09",
		"---\ndate: \"2026-03-09\"\n---\n": "2026-03-09",
		"Date: 2026-03-09 (revised)\r\n":   "2026-03-09",
		"Date: 2026/3/9":                   "2026-03-09",
		"Date: Mar 9th, 2026":              "2026-03-09",
		"Date: 22-10-2026":                 "2026-10-22",
		"Date: 09/03/2026":                 "09/03/2026",
		"Date: 2026-02-30":                 "2026-02-30",
		"# No date":                        "",
	} {
		if got := readOne("0001-x.md", text, "").Date; got != want {
			t.Errorf("%q is dated %q, want %q", text, got, want)
		}
	}
}

func TestTitle(t *testing.T) {
	if r := readOne("0001-x.md", "# 1. .NET", ""); r.Title != ".NET" {
		t.Errorf("the title is %q", r.Title)
	}
	for heading, want := range map[string]string{
		"ADR-0001: Use H2": "1", "ADR 1 — Use H2": "1", "ADR #012: Use H2": "12", "0001. Use H2": "1",
		"Use H2": "", "ADR: Use H2": "", "ADR PROJ-979: Use H2": "",
	} {
		if r := readOne("0001-x.md", "# "+heading, ""); r.Title != "Use H2" || r.HeadingNumber() != want {
			t.Errorf("%q has the title %q and the number %q", heading, r.Title, r.HeadingNumber())
		}
	}
}
