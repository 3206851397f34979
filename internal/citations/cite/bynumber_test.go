package cite

import "testing"

func TestPathsThatCiteANumber(t *testing.T) {
	shop := newShop(t)
	const nothing, missing = "nothing", "a missing record"
	for text, want := range map[string]string{
		"docs/adr/0001":                      "cache",
		"docs/adr/0001-*.md":                 "cache",
		"docs/adr/0001-cac":                  "cache",
		"docs/adr/0001-queue":                "queue",
		"docs/adr/0009":                      missing,
		".notes/decisions/ADR-9-sharding.md": missing,

		"billing/docs/adr/0009":           nothing,
		"../billing/adr/0009-sharding.md": nothing,
		"docs/lessons/0009-sharding.md":   nothing,
	} {
		got := nothing
		for _, c := range readText(shop, "a.md", text).Citations {
			got = missing
			if c.resolves() {
				got = c.Records[0].Slug
			}
		}
		if got != want {
			t.Errorf("%q cites %s, want %s", text, got, want)
		}
	}
}
