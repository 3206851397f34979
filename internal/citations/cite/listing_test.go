package cite

import (
	"fmt"
	"strings"
	"testing"
)

func TestListed(t *testing.T) {
	r := newRepository(t, map[string]string{
		"adr/0001-cache.md": "# 1. Cache",
		"adr/0002-queue.md": "# 2. Queue",
		"adr/0003-locks.md": "# 3. Locks",
	})
	const table = "| ADR-1 | Cache |\n| ADR-2 | Queue |\n| ADR-3 | Locks |\n"
	checkVerdicts(t, r, Citation.Listed, []verdict{
		{"a.md", table, true},
		{"a.md", "- [A](adr/0001-cache.md)\n- [B](adr/0002-queue.md)\n- [C](adr/0003-locks.md)", true},
		{"a.sln", `..\adr\0001-cache.md = ..\adr\0001-cache.md`, true},
		{"site.yml", "nav:\n  - Cache: adr/0001-cache.md", true},
		{"a.csproj", `<None Include="adr/0001-cache.md" />`, true},
		{"a.md", "We accepted ADR-1 through ADR-3.", true},

		{"a.md", "Writes go through ADR-3.", false},
		{"a.md", table + "\nThe cache follows ADR-1.", false},
		{"a.md", "- ADR-1", false},
		{"a.go", "// ADR-1\n// ADR-2\n// ADR-3", false},
		{"a.go", "// adr/0001-cache.md", false},
		{"a.go", `fail("too big, see adr/0001-cache.md")`, false},
	})
}

func TestFurtherReading(t *testing.T) {
	checkVerdicts(t, newShop(t), Citation.FurtherReading, []verdict{
		{"a.md", "- [ADR-1: Cache](docs/adr/0001-cache.md)", true},
		{"a.md", "| **[Cache](docs/adr/0001-cache.md)** | Why we keep one |", true},
		{"a.md", "## See also\n\n- The cache, ADR-1", true},
		{"a.adoc", "* link:docs/adr/0001-cache.md[ADR-1: Cache]", true},
		{"a.md", "> **See also:** the guide, and ADR-1", true},
		{"a.py", `gates = ["ADR-1"]`, true},
		{"a.html", `<a href="cache.html">ADR-1</a>`, true},
		{"a.json", `{"plan": "an adapter, as in ADR-1"}`, true},
		{"a.py", "# ADR-5, ADR-4, ADR-3, ADR-2, ADR-1", true},

		{"a.md", "- Reads are cached ([ADR-1](docs/adr/0001-cache.md))", false},
		{"a.md", "[ADR-1](docs/adr/0001-cache.md) makes us cache reads", false},
		{"a.md", "## See also\n\n## Cache\n\nIt follows ADR-1", false},
		{"a.py", `fail("too big for ADR-1")`, false},
		{"a.py", "# References\n# ADR-1", false},
	})
}

func TestFileThatCitesAWholeLog(t *testing.T) {
	log := map[string]string{}
	var lines []string
	for n := 1; n <= 30; n++ {
		log[fmt.Sprintf("adr/%04d-x.md", n)] = "# X"
		lines = append(lines, fmt.Sprintf("# Follows ADR-%d", n))
	}
	checkVerdicts(t, newRepository(t, log), Citation.FurtherReading, []verdict{
		{"a.py", strings.Join(lines[:28], "\n"), true},
		{"a.py", strings.Join(lines[:22], "\n"), false},
	})
}
