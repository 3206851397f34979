package edit

import (
	"slices"
	"testing"
)

func TestYAMLScalar(t *testing.T) {
	for text, want := range map[string]string{
		"ADR-7#Scope":   `ADR-7#Scope`,
		"it's (nearly)": `it's (nearly)`,
		"PR #612":       `"PR #612"`,
		"a: b":          `"a: b"`,
		"0123":          `"0123"`,
		"No":            `"No"`,
		"two\nlines":    `"two\nlines"`,
		"adrvet:index":  `"adrvet\u003Aindex"`,
	} {
		if got := yamlScalar(text); got != want {
			t.Errorf("yamlScalar(%q) = %s, want %s", text, got, want)
		}
	}
}

func TestDelimitedValue(t *testing.T) {
	for text, want := range map[string]string{
		`"a \" b" # c`: `"a \" b"`,
		`'it''s' # c`:  `'it''s'`,
		`*alias # c`:   `*alias`,
		`[a, b] # [c]`: `[a, b]`,
		`{a: b}, {c}`:  `{a: b}`,
		`plain "text"`: ``,
	} {
		if got := delimitedValue().FindString(text); got != want {
			t.Errorf("in %s: got %s, want %s", text, got, want)
		}
	}
}

func TestPredicates(t *testing.T) {
	for _, c := range []struct {
		name    string
		holds   func(string) bool
		yes, no []string
	}{
		{"saysNone", saysNone().MatchString, []string{"None.", "n/a", "*TBD*", "—"}, []string{"ADR-2", "no idea"}},
		{"startsKey", startsKey().MatchString, []string{"\nk: x", "k: x\n"}, []string{", x", "\n- x", " x"}},
		{"bareKey", bareKey().MatchString, []string{"superseded_by", "a-b"}, []string{"see also", "a.b", ""}},
		{"adrToolsTitle", adrToolsTitle().MatchString, []string{"2. Use Go"}, []string{"ADR-2: Go", "2. Use [Go]"}},
		{"isQualifier", isQualifier, []string{" for the web"}, []string{"**", " <!-- or not -->", "\nBelow"}},
		{"isPlainProse", isPlainProse, []string{"Too slow."}, []string{" a", "a\nb", "<b>", "adrvet:ignore"}},
	} {
		for _, text := range slices.Concat(c.yes, c.no) {
			if want := slices.Contains(c.yes, text); c.holds(text) != want {
				t.Errorf("%s(%q) should be %v", c.name, text, want)
			}
		}
	}
}

func TestInCaseOf(t *testing.T) {
	for example, want := range map[string]string{"draft": "accepted", "Draft": "Accepted", "DRAFT": "ACCEPTED"} {
		if got := InCaseOf(example, "accepted"); got != want {
			t.Errorf("like %q: got %q, want %q", example, got, want)
		}
	}
}
