package cite

import "testing"

func TestKnownAbsent(t *testing.T) {
	checkVerdicts(t, newShop(t), Citation.KnownAbsent, []verdict{
		{"a.md", "ADR-9 (to be written) will settle it", true},
		{"a.md", "ADR-9: Sharding (planned)", true},
		{"a.md", "A future ADR-9 will settle it", true},
		{"a.go", "// The choice will be recorded\n// in ADR-9.", true},
		{"a.md", "ADR-9 is a fictional number", true},
		{"a.md", "The non-existent ADR-8 or ADR-9", true},
		{"a.md", "- [ ] **ADR-9**: Sharding", true},
		{"a.md", "ADRs 9-12 are reserved", true},
		{"a.md", "Number new records in order (ADR-9+).", true},

		{"a.md", "See ADR-9+10", false},
		{"a.md", "- [ ] ADR-9 is followed", false},
		{"a.md", "A future ADR-8 builds on ADR-9", false},
		{"a.md", "ADR-9: Reserved words", false},
		{"a.go", "// The port is reserved (ADR-9).", false},
		{"a.go", "// TODO: follow ADR-9", false},
	})
}

func TestDoubtful(t *testing.T) {
	checkVerdicts(t, newShop(t), Citation.Doubtful, []verdict{
		{"a.md", "Write ADR-9", true},
		{"a.md", "ADR-9 (to be written).\n\nSee ADR-9.", true},
		{"a.md", "Formerly ADR-9", true},
		{"a.md", "Citas que no existen en el registro: ADR-9", true},
		{"a.md", "As in upstream ADR-9", true},
		{"a.md", "As in billing's ADR-9", true},
		{"a.md", "It follows Billing ADR-9", true},
		{"a.md", "See acme/billing-api ADR-9", true},
		{"a.md", "It follows billing:ADR-9", true},
		{"a.sh", "grep 'x' ADR-9[0-4]", true},
		{"a.md", "See ADR-9 in the billing repository", true},
		{"a.md", "The ledger (ADR-9 in Billing)", true},
		{"a.md", "A sibling project keeps ADR-9", true},
		{"a.md", "It holds ADR-1..9", true},
		{"a.md", "Write ADR-8 + ADR-9", true},
		{"a.md", "This branch claims ADR-7 to ADR-9", true},
		{"a.md", "Nenne eine Entscheidung, z. B. ADR-9", true},
		{"a.md", "It holds ADR-9~12", true},
		{"a.md", "It holds ADR-3–ADR-9", true},
		{"a.md", "| Sharding | ADR-9 | Q3 |", true},
		{"a.md", "- **ADR-9**: Sharding", true},
		{"a.md", "## Sharding (ADR-9)", true},
		{"docs/adr/index.json", `{"id": "ADR-9"}`, true},
		{"a.go", "// Per ADR-00009", true},
		{"a.go", "// The cross-repo ADR-9", true},
		{"a.go", "// The ADR #2252 bug", true},
		{"ROADMAP.md", "Sharding, ADR-9", true},
		{"docs/agent-prompts/review.md", "Follow ADR-9", true},
		{"skills/review.md", "Follow ADR-9", true},
		{".editor/settings.json", `{"note": "ADR-9"}`, true},
		{"lint.yml", "# Copied from acme/billing\n# ADR-9", true},
		{"a_test.go", `t.Errorf("too long (ADR-9)") // ADR-9`, true},

		{"a.md", "See ADR-9 in this repository", false},
		{"a.md", "See ADR-9 in README.md", false},
		{"a.md", "ADR-0009 shards the orders", false},
		{"a.md", "**ADR-9** shards the orders", false},
		{"a.md", "- Orders are sharded (ADR-9)", false},
		{"a.go", "// Per ADR-2 – ADR-9 adds jitter", false},
		{"a.md", "Per ADR-9 – 3 shards", false},
		{"rules.json", `{"why": "ADR-9"}`, false},
		{"a.md", "Per ADR #9", false},
		{"a.md", "Per ADR-009", false},
		{"a.md", "Per ADR-9", false},
		{"a.md", "The client/server ADR-9 split", false},
		{"a.go", "// Tests cache.go's ADR-9 limit.", false},
		{"a.go", "// Rows are copied from the cache (ADR-9).", false},
		{"AGENTS.md", "Follow ADR-9", false},
		{"agents/run.go", "// ADR-9", false},
	})
}

func TestDoubtsAreCountedByGround(t *testing.T) {
	hasSeveral := func(c Citation) bool { return c.Doubt() == MuchDoubt }
	checkVerdicts(t, newLog(t, 4, ""), hasSeveral, []verdict{
		{"ROADMAP.md", "| Sharding | ADR-90 |", true},
		{"a.md", "| Sharding | upstream ADR-90 |", true},
		{"lint.py", "# Accept \"ADR-2\".\nID = r'ADR-(?P<n>\\d+)'", true},

		{"ROADMAP.md", "Sharding follows ADR-2", false},
		{"a.md", "Formerly upstream ADR-2", false},
		{"skills/review.md", "- ADR-11: build one image", false},
		{"README.md", "| Sharding | upstream ADR-90 |", false},
		{"a.go", "// See docs/adr/0090", false},
	})
}

func TestPlacesThatASettledLogDoubts(t *testing.T) {
	checkVerdicts(t, newLog(t, 4, ""), Citation.Doubtful, []verdict{
		{"a.md", "Orders are sharded, see ADR-11", true},
		{".agent/hooks/check.sh", "# ADR-2", true},
		{"docs/adr/ADR-2", "It replaces nothing, and ADR-2 stands", true},

		{"a.md", "Orders are sharded, see ADR-2", false},
		{"a.go", "// Orders are sharded, see ADR-11", false},
		{".github/workflows/ci.yml", "# ADR-2", false},
		{".cargo/config.toml", "# ADR-2", false},
		{"AGENTS.md", "Retries must follow ADR-10", false},
		{".editor/rules/db.md", "Retries must follow ADR-10", false},
	})
}

func TestFarNumberInAString(t *testing.T) {
	checkVerdicts(t, newLog(t, 1, ""), Citation.Doubtful, []verdict{
		{"a.py", `title = "# ADR-999 is the title"`, true},

		{"a.py", `fail("refused by ADR-9")`, false},
		{"a.py", `# Refused by ADR-999`, false},
	})
}

func TestTranslationIsHistory(t *testing.T) {
	checkVerdicts(t, newShop(t), Citation.Historical, []verdict{
		{"docs/adr/0002-queue.ja.md", "ADR-1", true},

		{"docs/adr/guide.md", "ADR-1", false},
		{"docs/0002-queue.ja.md", "ADR-1", false},
	})
}

func TestOfAnotherTime(t *testing.T) {
	checkVerdicts(t, newLog(t, 4, ""), Citation.OfAnotherTime, []verdict{
		{"docs/audits/march.md", "The cache follows ADR-2", true},

		{"ROADMAP.md", "The cache follows ADR-2", false},
		{"db/archived/001.sql", "-- ADR-2", false},
		{"services/audit/DESIGN.md", "The cache follows ADR-2", false},
	})
	checkVerdicts(t, newShop(t), Citation.OfAnotherTime, []verdict{
		{"ROADMAP.md", "Sharding, ADR-3", true},
		{"docs/plans/shards.md", "Sharding, ADR-12", true},

		{"ROADMAP.md", "Sharding, ADR-90", false},
		{"a.md", "Sharding, ADR-3", false},
	})
}

func TestNamesIssue(t *testing.T) {
	checkVerdicts(t, newShop(t), Citation.NamesIssue, []verdict{
		{"a.go", "// The ADR #2252 bug", true},
		{"a.go", "// Per ADR-422-1.", true},

		{"a.go", "// Per ADR-422.", false},
		{"a.go", "// Per ADR-0422-1.", false},
	})
}

func TestInTranscript(t *testing.T) {
	checkVerdicts(t, newShop(t), Citation.InTranscript, []verdict{
		{"chat.jsonl", `{"text": "See ADR-9"}`, true},
		{"rules.json", `{"text": "See ADR-9"}`, false},
	})
}
