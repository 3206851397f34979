package scan

import (
	"slices"
	"strings"
	"testing"

	"github.com/adrvet/adrvet/records/source"
)

func scanned(name, text string) *File { return New(source.Decode(name, []byte(text))) }

// firstID returns the first id of a page, which must have one.
func firstID(t *testing.T, text string) ID {
	t.Helper()
	ids := scanned("page.md", text).IDs()
	if len(ids) == 0 {
		t.Fatalf("%q has no id", text)
	}
	return ids[0]
}

func TestIDs(t *testing.T) {
	for text, want := range map[string][]string{
		"see ADR-12.":           {"ADR-12"},
		"ADR 1, ADR #2 or ADR3": {"ADR 1", "ADR #2", "ADR3"},
		"ADR\u20114":            {"ADR\u20114"},
		"@ADR(12)":              {"ADR(12"},
		"_ADR-7_":               {"ADR-7"},
		"ADR-71a and ADR-7.2":   {"ADR-71a", "ADR-7.2"},
		"ORG-ADR-7":             {"ORG-ADR-7"},
		"pre-ADR-7, PRE-ADR-8":  {"ADR-7", "ADR-8"},

		// Lists.
		"ADR-0056/0057":    {"ADR-0056", "0057"},
		"ADR-0094–0098":    {"ADR-0094", "0098"},
		"ADRs 8, 9 and 10": {"ADRs 8", "9", "10"},
		"ADR-0056/2":       {"ADR-0056"},
		"ADR-1 and 2 more": {"ADR-1"},

		// Lookalikes.
		"MY_ADR-7":                  nil,
		"ADR(12)":                   nil,
		"x9/ADR7+Qk":                nil,
		"ADR 8(PC), R1":             nil,
		"ADR 12%":                   nil,
		"ADR 2024":                  nil,
		"ADR#2026-03-01":            nil,
		"ADR-00NN ADR-00{n}":        nil,
		"ADR-00*":                   nil,
		"ADR-20260301":              nil,
		"ADR-7-cache.md":            nil,
		"https://example.com/ADR-7": nil,
	} {
		var got []string
		for _, id := range scanned("page.md", text).IDs() {
			got = append(got, text[id.Start:id.End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q has ids %q, want %q", text, got, want)
		}
	}
}

func TestIDParts(t *testing.T) {
	type parts struct {
		owner, series, number, section string
		clause                         bool
	}
	for text, want := range map[string]parts{
		"ADR-007":          {number: "7"},
		"ORG-ADR-Team-7#4": {owner: "ORG", series: "Team", number: "7", section: "4"},
		"ADR-2026-003":     {series: "2026", number: "3"},
		"ADR-7#4.2.":       {number: "7", section: "4.2"},
		"ADR-7 (D2a)":      {number: "7", section: "D2a", clause: true},
		"ADR-7 D2-D4":      {number: "7", section: "D2", clause: true},
		"ADR-7 D3-based":   {number: "7"},
	} {
		id := firstID(t, text)
		got := parts{owner: id.Owner, series: id.Series, number: id.Number, section: id.Section, clause: id.Clause}
		if got != want {
			t.Errorf("%q is %+v, want %+v", text, got, want)
		}
	}
}

func TestIDLink(t *testing.T) {
	for text, want := range map[string]string{
		"[see ADR-7 here](a.md#b)":        "a.md#b",
		"[ADR-7](<a.md>)":                 "a.md",
		"[ADR-7][Cache]\n\n[cache]: b.md": "b.md",
		"[ADR-7]\n\n[adr-7]: c.md":        "c.md",
		"[ADR-7]: Use a cache":            "",
		"[other](a.md) ADR-7":             "",
	} {
		if got := firstID(t, text).Link; got != want {
			t.Errorf("%q links to %q, want %q", text, got, want)
		}
	}
}

// The scan takes eight bytes at a time, so a mark is tried at each place in a word.
func TestMarksAtEveryAlignment(t *testing.T) {
	for offset := range 24 {
		text := strings.Repeat(" ", offset) + "Adr-1 quadrant README.md 2-b.md, an ADR is due"
		want := []int{offset, strings.LastIndex(text, ".md")}
		if got := findMarks(text); !slices.Equal(got, want) {
			t.Errorf("%q has marks at %v, want %v", text, got, want)
		}
	}
}

func TestPrefixedIDs(t *testing.T) {
	for text, want := range map[string]string{
		"see DR-006.":     "6",
		"[DR-7#scope](x)": "7",

		"ADR-006":                    "",
		"OPS-DR-006":                 "",
		"DR-006-cache.md":            "",
		"DR-00N":                     "",
		"https://example.com/DR-006": "",
	} {
		got := ""
		for _, id := range scanned("page.md", text).PrefixedIDs("DR-") {
			got += id.Number
		}
		if got != want {
			t.Errorf("%q has the number %q, want %q", text, got, want)
		}
	}
}
