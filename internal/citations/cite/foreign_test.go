package cite

import (
	"slices"
	"testing"
)

func TestForeignRecordsAreLeftOut(t *testing.T) {
	const theirs = "https://example.com/other/ledger/adr/"
	shop := newShop(t)
	for text, want := range map[string][]string{
		"[ADR-1](" + theirs + "0001-fees.md)":                    nil,
		"ADR-1, at " + theirs + "0001-fees.md":                   nil,
		"ADR-9\n\n" + theirs + "0009-fees.md":                    {"ADR-9"},
		"ADR-1\n\n" + theirs + "0001-fees.md":                    {"ADR-1"},
		"their ADR-01 (" + theirs + "0001-fees.md), our ADR-001": {"ADR-001"},
		"[ADR-1](https://example.com/mirror/0001-cache.md)":      {"ADR-1"},
		"[ADR-9](https://example.com/acme/shop/pull/3)":          {"ADR-9"},

		"Ledger SDK's ADR-1":         nil,
		"ledger-sdk ADR-8 and ADR-9": nil,
		"ledger-sdk ADR-8 and ADR-1": {"ADR-1"},
		"the rate-limit ADR-9":       nil,
		"the rate-limit ADR-1":       {"ADR-1"},
		"ORG-ADR-1":                  nil,
	} {
		var got []string
		for _, c := range readText(shop, "a.md", text).Citations {
			got = append(got, c.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q cites %q, want %q", text, got, want)
		}
	}
}

func TestRepositoryOf(t *testing.T) {
	for module, want := range map[string]string{
		"example.com/Acme/shop/v2": "acme/shop",
		"example.com/shop":         "shop",
		"shop":                     "shop",
	} {
		if got := repositoryOf(module); got != want {
			t.Errorf("repositoryOf(%q) = %q, want %q", module, got, want)
		}
	}
}
