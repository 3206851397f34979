package cite

import "testing"

func TestExample(t *testing.T) {
	checkVerdicts(t, newShop(t), Citation.Example, []verdict{
		{"a.md", "An id, e.g. the record ADR-9", true},
		{"a.md", "Ids look like ADR-8 or ADR-9", true},
		{"a.md", `For example "see ADR-9"`, true},
		{"a.md", "ADR-9 is just an example", true},
		{"a.md", "ADR-9 does not exist", true},
		{"a.md", "ADR-9, etc.", true},
		{"a.go", `// returns "ADR-9"`, true},
		{"check_adr_links.py", "# skips `ADR-9`", true},
		{"a.go", "print(\"ADR-%04d\")\n// ADR-9", true},

		{"a.md", "We follow ADR-9", false},
		{"a.md", "Ids such as ours are opaque, see ADR-9", false},
		{"a.md", "It works like the cache of ADR-9", false},
		{"a.go", `// see "ADR-9"`, false},
		{"a.go", `fail("ADR-9")`, false},
		{"a.py", `"""ADR-9"""`, false},
		{"a.py", "# keeps `ADR-9`", false},
		{"a.md", "---\ntitle: \"The cache (ADR-9)\"\n---", false},
		{"a.md", `The "fast" path follows ADR-9, not the "slow" one`, false},
		{"a.md", "## Example\n\n## Rules\n\nWe follow ADR-9", false},
	})
}

func TestSpecimen(t *testing.T) {
	checkVerdicts(t, newShop(t), Citation.CertainExample, []verdict{
		{"a.md", `Notes like "see ADR-9" are not enough`, true},
		{"a.md", "「ADR-9 を参照」などの注記", true},
		{"a.js", "// drops \"ADR-9: \"\nconst id = /ADR\\s*\\d+/", true},
		{"skills/a.md", "## Worked example\n\n### Step 1\n\nIt cites ADR-1", true},
		{"a.md", "Link it so: `[ADR-1](adr/0001-cache.md)`", true},
		{"a.md", "The ADR's id (e.g. ADR-1)", true},
		{"prompts/a.md", "Give the id, e.g. ADR-9", true},
		{".lint.yml", "# Titles repeat (e.g., ADR-9).", true},
		{"skills/a.md", "Say so:\n\n> _This goes against ADR-9, because…_", true},

		{"a.md", "[`ADR-1`](docs/adr/0001-cache.md)", false},
		{".lint.yml", "# Titles repeat (ADR-9).", false},
		{"a.md", `The page "Why ADR-9 matters" explains it`, false},
		{"a.md", "An id, e.g. ADR-9", false},
		{"a.md", "Some choices cost memory, e.g. ADR-1", false},
		{"a.md", "## Example\n\nThe cache follows ADR-9", false},
		{"skills/a.md", "The cache follows ADR-9", false},
	})
}

func TestNumbersThatATestMakesUp(t *testing.T) {
	shop := newShop(t)
	for text, madeUp := range map[string]bool{
		`write("has ADR-9") // ADR-9`: true,
		`write("# ADR-1") // ADR-1`:   true,
		`record(0999) // ADR-999`:     true,

		`t.Errorf("too long (ADR-9)") // ADR-9`:        false,
		`check("names must be short: ADR-9") // ADR-9`: false,
		`// ADR-999`:                    false,
		`fail("breaks ADR-1") // ADR-1`: false,
		`retry(9) // ADR-9`:             false,
		`sleep(9990) // ADR-999`:        false,
	} {
		if got := len(readText(shop, "a_test.go", text).Citations) == 0; got != madeUp {
			t.Errorf("in %q, made up = %v, want %v", text, got, madeUp)
		}
	}
}
