package cite

import (
	"slices"
	"testing"
)

func TestZerosNameTheLog(t *testing.T) {
	r := newRepository(t, map[string]string{
		"docs/adr/0001-hosting.md":  "# 1. Hosting",
		"web/docs/adr/001-forms.md": "# 1. Forms",
	})
	for text, want := range map[string]string{
		"ADR-0001":     "hosting",
		"ADR-001":      "forms",
		"ADR-1":        "forms",
		"web ADR-0001": "forms",
	} {
		if got := readText(r, "web/a.md", text).Citations[0].Records[0].Slug; got != want {
			t.Errorf("%q means %s, want %s", text, got, want)
		}
	}
}

func TestChooseLog(t *testing.T) {
	r := newRepository(t, map[string]string{
		"docs/authenticator/adr/0001-keys.md":  "# 1. Keys",
		"docs/billing/adr/0001-fees.md":        "# 1. Fees",
		"docs/authenticator/adr/0002-roles.md": "# 2. Roles",
		"web/docs/adr/0001-forms.md":           "# 1. Forms",
	})
	all := []string{"fees", "forms", "keys"}
	for _, test := range []struct {
		file, text string
		want       []string
	}{
		{"a.md", "ADR-1", all},
		{"a.md", "the docs ADR-1", all},
		{"a.md", "auth ADR 0001", []string{"keys"}},
		{"a.md", "billing's ADR-1", []string{"fees"}},
		{"a.md", "ADR-1\n\ndocs/billing/adr/0001-fees.md", []string{"fees"}},
		{"docs/billing/design.md", "ADR-1", []string{"fees"}},
		{"docs/billing/design.md", "ADR-1 and ADR-2", all},
		{"web/a.md", "ADR-1", []string{"forms"}},
		{"web/a.md", "billing ADR-1", []string{"fees"}},
	} {
		var got []string
		for _, family := range readText(r, test.file, test.text).Citations[0].Meanings() {
			got = append(got, family[0].Slug)
		}
		slices.Sort(got)
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: %q means %q, want %q", test.file, test.text, got, test.want)
		}
	}
}
