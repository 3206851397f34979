package cite

import "testing"

func TestAsProposal(t *testing.T) {
	checkVerdicts(t, newShop(t), Citation.AsProposal, []verdict{
		{"a.md", "Draft ADR-1 moves the cache", true},
		{"a.md", "ADR-1 is still a draft", true},
		{"a.md", "[ADR-1](docs/adr/0001-cache.md) (**Proposed**) moves it", true},
		{"a.md", "| ADR-1 | Cache | deferred |", true},
		{"a.md", "ADR-1 would move the cache", true},
		{"a.go", "// A cache is under evaluation\n// for large teams (ADR-1).", true},
		{"ROADMAP.md", "- A cache (ADR-1)", true},
		{"proposals/cache.md", "Builds on ADR-1", true},
		{"a.md", "# Cache\n\n**Status:** Draft\n\nBuilds on ADR-1", true},
		{"a.go", "// TODO: move the cache (ADR-1).", true},
		{"adr-001-rollout.md", "ADR-1 moves the cache", true},

		{"a.md", "ADR-1: Draft orders", false},
		{"a.go", "// Saves the draft (ADR-1).", false},
		{"a.go", "// Sharding is planned. The cache follows ADR-1.", false},
		{"a.md", "- Sharding is planned\n- The cache follows ADR-1", false},
		{"ROADMAP.md", "| Cache | ADR-1 | done |", false},
		{"billing/plan.go", "// ADR-1", false},
		{"adr-002-rollout.md", "ADR-1 moves the cache", false},
		{"always-follow-adr-001.md", "ADR-1 moves the cache", false},
		{"test_adr_001.py", "# ADR-1 moves the cache", false},
	})
}

func TestPageThatKnowsAProposal(t *testing.T) {
	r := newRepository(t, map[string]string{
		"adr/0001-cache.md": "Status: Proposed",
		"adr/0002-queue.md": "Estado: Propuesto",
		"adr/0003-locks.md": "Status: Proposed, and not scheduled",
	})
	checkVerdicts(t, r, Citation.AsProposal, []verdict{
		{"a.md", "Two remain proposed. They are ADR-2 and ADR-1.", true},
		{"a.md", "Sigue propuesto. Véase ADR-2.", true},
		{"a.md", "Locks follow ADR-3", true},

		{"a.md", "ADR-1 is proposed.\n\nThe cache follows ADR-1.", false},
		{"a.go", "// Locks follow ADR-3.", false},
	})
}

func TestAsHistory(t *testing.T) {
	checkVerdicts(t, newShop(t), Citation.AsHistory, []verdict{
		{"a.md", "Formerly ADR-1", true},
		{"a.md", "ADR-1 (superseded) said so", true},
		{"a.md", "ADR-1 has been withdrawn", true},
		{"a.go", "// The pre-ADR-1 layout", true},
		{"a.md", "The flag was removed when\nADR-1 came", true},
		{"specs/cart/spec.md", "Status: Shipped\n\nPer ADR-1", true},
		{"docs/rfc/0004-cart.md", "Status: Accepted\n\nPer ADR-1", true},
		{"tasks.md", "- [x] Follow ADR-1", true},
		{"a.md", "Under ADR-1, each client had to ask twice", true},
		{"a.md", "See [ADR-1](docs/adr/archive/0001-cache.md)", true},

		{"a.go", "// Drops the old entry (ADR-1).", false},
		{"tasks.md", "- [ ] Follow ADR-1", false},
		{"specs/cart/spec.md", "Status: Approved\n\nPer ADR-1", false},
		{"docs/cart.md", "Status: Implemented\n\nPer ADR-1", false},
		{"a.md", "This is superseded by ADR-1", false},
		{"a.go", "// The flag is deprecated (ADR-1).", false},
		{"a.go", "// ADR-1: deleted rows are kept", false},
	})
}

func TestSentenceThatRepeatsTheStatus(t *testing.T) {
	r := newRepository(t, map[string]string{
		"adr/0001-cache.md": "Status: Retired",
		"adr/0002-queue.md": "Status: Superseded",
		"adr/0003-locks.md": "Status: Deprecated",
	})
	checkVerdicts(t, r, Citation.AsHistory, []verdict{
		{"a.md", "The rule of ADR-1 stays retired", true},
		{"a.md", "It is in ADR-2 §1, which is superseded", true},

		{"a.md", "The rule of ADR-2 stays retired", false},
		{"a.md", "This is superseded by ADR-2", false},
		{"a.go", "// The flag is deprecated (ADR-3).", false},
	})
}

func TestIsPastPage(t *testing.T) {
	for page, want := range map[string]bool{
		"docs/2026-03-sync.md":          true,
		"docs/v1.2.0.md":                true,
		"docs/cache-audit.md":           true,
		"docs/audits/cache.md":          true,
		".agents/critique/cache.md":     true,
		"docs/HANDOFF-cache.md":         true,
		"docs-archive/cache.md":         true,
		"docs/audit-log.md":             false,
		"docs/code-review.md":           false,
		"docs/vision.md":                false,
		"src/sessions/README.md":        false,
		".agents/skills/diff/review.md": false,
	} {
		if IsPastPage(page) != want {
			t.Errorf("IsPastPage(%q) is not %t", page, want)
		}
	}
}

func TestHistorical(t *testing.T) {
	checkVerdicts(t, newShop(t), Citation.Historical, []verdict{
		{"20260301-review.md", "ADR-1", true},
		{"a.md", "---\nstatus: superseded\n---\nADR-1", true},
		{"2026-03-01-session.json", `{"task": "see ADR-1"}`, true},
		{"notes.jsonl", `{"task": "see ADR-1"}`, true},
		{"memory.json", `{"page": "Per ADR-1.\n\n## Related"}`, true},

		{"rules.json", `{"why": "see ADR-1"}`, false},
		{"20260301_orders.sql", "-- ADR-1", false},
		{"a.md", "---\nstatus: active\n---\nADR-1", false},
		{"a.md", "# Jobs\n\n## Fields\n\nStatus: archived, per ADR-1", false},
	})
}
