package cite

import (
	"fmt"
	"testing"
)

func newSettledLog(t *testing.T) *Resolver {
	t.Helper()
	files := map[string]string{
		"proposals/0064-plugins.md": "# Plugins\n\nStatus: Accepted\n",
		"docs/adr/README.md":        "# Decisions\n",
		"lessons/0065-loops.md":     "# Loops\n",
	}
	for n := 1; n <= 6; n++ {
		files[fmt.Sprintf("docs/adr/%04d-cache.md", n)] = "Status: Accepted"
	}
	return newRepository(t, files)
}

func TestNumberOfAnotherSeries(t *testing.T) {
	checkVerdicts(t, newSettledLog(t), Citation.Doubtful, []verdict{
		{"a.go", "// ADR-0064", true},
		{"a.go", "// ADR-050", true},
		{"a.md", "[ADR-0009](docs/adr/README.md)", true},

		{"a.go", "// ADR-0065", false},
		{"a.go", "// ADR-009", false},
		{"a.go", "// ADR-50", false},
	})
	dated := newRepository(t, map[string]string{"docs/adr/20260102-cache.md": "Status: Accepted"})
	checkVerdicts(t, dated, Citation.Doubtful, []verdict{{"a.go", "// ADR-3", true}})
}

func TestIdsThatMeanNoRecord(t *testing.T) {
	r := newSettledLog(t)
	for text, cites := range map[string]bool{
		"[ADR-64](proposals/0064-plugins.md)":               false,
		"### ADR-70: Shards\n\nStatus: done\n\nSee ADR-70.": false,
		"ADR-70: Shards\n=====\n\n:Status: Accepted":        false,
		"[ADR-1](/adr/0001-zero-trust/)":                    false,

		"[ADR-64](proposals/0064-gone.md)":                   true,
		"### ADR-70: Shards\n\nWe follow it.":                true,
		"### ADR-OPS-70: Shards\n\nStatus: done, per ADR-70": true,
		"[ADR-1](/adr/0001-read-cache/)":                     true,
	} {
		if got := len(readText(r, "a.md", text).Citations) > 0; got != cites {
			t.Errorf("%q cites a record: %t, want %t", text, got, cites)
		}
	}
}

func TestNumbersBesideALongLog(t *testing.T) {
	files := withRecords(map[string]string{"specs/cache/ADR-2-keys.md": "Status: Accepted"}, 3, 30)
	checkVerdicts(t, newRepository(t, files), Citation.Doubtful, []verdict{
		{"a.md", "| ADR-0031 | Shards |", true},
		{".agent/hooks/a.js", "// ADR-0311", true},
		{"specs/queue/a.md", "See ADR-77", true},

		{"a.go", "// ADR-0031", false},
		{"a.md", "See ADR-0001", false},
		{"a.md", "See ADR-0077", false},
	})
}
