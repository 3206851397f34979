package cite

import (
	"testing"
)

// newLongLog has the records 10 to 39. The first has a text.
func newLongLog(t *testing.T, text string) *Resolver {
	t.Helper()
	files := withRecords(map[string]string{"docs/adr/0010-cache.md": text}, 11, 39)
	return newRepository(t, files)
}

func TestRecordsThatCiteOtherRepositories(t *testing.T) {
	for text, shares := range map[string]bool{
		"ADR-1, ADR-2 and ADR-3 live in the billing repo.":      true,
		"ADR-1 lives in the billing repo.":                      false,
		"ADR-1, ADR-2 and ADR-3 were in this repository.":       false,
		"ADR-1, ADR-2 and ADR-3 are in the report.":             false,
		"ADR-11, ADR-12 and ADR-13 shape the order repository.": false,
	} {
		checkVerdicts(t, newLongLog(t, text), Citation.Doubtful, []verdict{{"a.go", "// ADR-0005", shares}})
	}
}

func TestNumbersPastTheLast(t *testing.T) {
	checkVerdicts(t, newLongLog(t, "It builds on ADR-0005, and awaits ADR-0041."), Citation.Doubtful, []verdict{
		{"a.go", "// ADR-0041", true},
		{"a.go", "// ADR-0208\n\n// ADR-0310", true},

		{"a.go", "// ADR-0042", false},
		{"a.go", "// ADR-0208\n\n// ADR-0208", false},
		{"a.go", "// ADR-0005", false},
	})
	checkVerdicts(t, newLongLog(t, "It follows billing's ADR-0310."), Citation.Doubtful, []verdict{
		{"a.go", "// ADR-0208", true},
		{"a.go", "// ADR-0041", false},
	})
}
