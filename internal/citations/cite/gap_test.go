package cite

import (
	"testing"
)

// newLog has six records from a number on, and an index with a text.
func newLog(t *testing.T, first int, index string) *Resolver {
	t.Helper()
	files := withRecords(map[string]string{"docs/adr/README.md": index}, first, first+5)
	return newRepository(t, files)
}

func TestNumberBeforeALateStart(t *testing.T) {
	checkVerdicts(t, newLog(t, 50, ""), Citation.Doubtful, []verdict{
		{"a.go", "// ADR-0031", true},
		{"a.go", "// ADR-0058", false},
	})
	checkVerdicts(t, newLog(t, 4, ""), Citation.Doubtful, []verdict{{"a.go", "// ADR-0002", false}})
}

func TestNumberThatTheIndexNames(t *testing.T) {
	for index, isKnown := range map[string]bool{
		"| ADR-0009 | Sharding | Withdrawn, and the file deleted |": true,
		"| ADR-0009 | Sharding | Never accepted |":                  true,
		"We never used ADR-9.":                                      true,

		"| [ADR-0009](0009-sharding.md) | Accepted |":   false,
		"| ADR-0009 | [Sharding](0009-sharding.md) |":   false,
		"| ADR-0009 | Sharding | Accepted |":            false,
		"| ADR-0008 | Sharding | Withdrawn |":           false,
		"Cite one so:\n\n```go\n// See ADR-0009\n```\n": false,
	} {
		checkVerdicts(t, newLog(t, 1, index), Citation.Doubtful, []verdict{{"a.go", "// ADR-0009", isKnown}})
	}
}

func TestDottedNumberMayBeAClause(t *testing.T) {
	checkVerdicts(t, newLog(t, 1, ""), Citation.Doubtful, []verdict{{"a.go", "// ADR-0003.2", true}})

	withFamily := withRecords(map[string]string{"docs/adr/0003.1-cache.md": "Status: Accepted"}, 1, 6)
	checkVerdicts(t, newRepository(t, withFamily), Citation.Doubtful, []verdict{{"a.go", "// ADR-0003.2", false}})
}

func TestShortNumberBesideAnotherLog(t *testing.T) {
	files := withRecords(map[string]string{"product/decisions/01-pricing.md": "Status: Accepted"}, 1, 6)
	checkVerdicts(t, newRepository(t, files), Citation.Doubtful, []verdict{
		{"a.go", "// ADR-9", true},

		{"a.go", "// ADR-0009", false},
		{"a.go", "// ADR-90", false},
	})
}
