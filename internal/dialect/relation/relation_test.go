package relation

import (
	"slices"
	"testing"

	"github.com/adrvet/adrvet/internal/dialect/lexicon"
)

func TestPhrase(t *testing.T) {
	for text, want := range map[string]Kind{
		"Supersedes ADR-9":                            {Field: "supersedes"},
		"**Superceded by:** ADR-9":                    {Field: "superseded_by"},
		"Note: this ADR was replaced by ADR-9":        {Field: "superseded_by"},
		"Amended on 2026-01-02 by ADR-9":              {Field: "amended_by"},
		"Superseded jointly by ADR-9":                 {Field: "superseded_by"},
		"Superseded in part by ADR-9":                 {Field: "superseded_by", Partial: true},
		"Parts of this record are obsoleted by ADR-9": {Field: "superseded_by", Partial: true},
		"The old cache was replaced by ADR-9":         {},
	} {
		got, length := Phrase(text)
		if got != want {
			t.Errorf("Phrase(%q) = %+v, want %+v", text, got, want)
		}
		if want.Field != "" && text[length:] != "ADR-9" {
			t.Errorf("Phrase(%q) stops before %q", text, text[length:])
		}
	}
}

func TestSentenceStarts(t *testing.T) {
	for text, want := range map[string][]int{
		"Done. Amends 3":         {0, 6},
		"Done\n- Amends 3":       {0, 7},
		"Done | amends 3":        {0, 7},
		"B is;\nsuperseded by 3": {0},
	} {
		if got := SentenceStarts(text); !slices.Equal(got, want) {
			t.Errorf("SentenceStarts(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestLeadingMentions(t *testing.T) {
	for text, want := range map[string][]string{
		"ADR-2 (Use X), and ADR-3":     {"2", "3"},
		"ADR-2\n- ADR-3":               {"2", "3"},
		"ADR-2, which builds on ADR-3": {"2"},
		"7, 8":                         {"7", "8"},
		"[ADR-2](0003-x.md)":           {"3"},
		"[ADR-2](notes.md)":            {"2"},
		"[ADR-2](https://example.com)": {""},
		"xref:0007-x.adoc[]":           {"7"},
		"[[0007-x|X]]":                 {"7"},
		"ADR-7#D2":                     {"part of 7"},
		"ADR-7's cache":                {"part of 7"},
		"ADR-7, section 2":             {"part of 7"},
		"ADR-7 (the cache only)":       {"part of 7"},
		"7 services":                   nil,
		"#1883":                        nil,
	} {
		var got []string
		for _, m := range LeadingMentions(text) {
			if m.Partial {
				got = append(got, "part of "+m.Ref.Number)
			} else {
				got = append(got, m.Ref.Number)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q mentions %q, want %q", text, got, want)
		}
	}
}

func TestSuccessorWording(t *testing.T) {
	inBanner := func(text string) bool {
		start, ok := InBanner(lexicon.Lexicon{}, text)
		return ok && text[start:] == "ADR-9"
	}
	inBody := func(text string) bool { return slices.Equal(InBody(text), []int{len(text) - len("ADR-9")}) }
	for name, test := range map[string]struct {
		is      func(string) bool
		yes, no string
	}{
		"LeavesInForce": {LeavesInForce, "by ADR-9 for the web only", "by ADR-9 for simplicity"},
		"IsPlaceholder": {IsPlaceholder, "N/A", "nowhere yet"},
		"InBanner":      {inBanner, "Superseded. Read ADR-9", "Superseded, with no successor. See ADR-9"},
		"InBody":        {inBody, "So this decision was replaced by ADR-9", "The cache was replaced by ADR-9"},
	} {
		if !test.is(test.yes) || test.is(test.no) {
			t.Errorf("%s must hold for %q and not for %q", name, test.yes, test.no)
		}
	}
}
