package naming

import "testing"

func TestParseRef(t *testing.T) {
	for text, want := range map[string]Ref{
		"007":            {Number: "7"},
		"[[adr-0304.1]]": {Number: "304.1"},
		"ADR #0":         {Number: "0"},
		"ORG-ADR-Team-7": {Owner: "ORG", Series: "Team", Number: "7"},
		"ADR-7 and more": {},
		"RFC-7":          {},
	} {
		if got, ok := ParseRef(text); got != want || ok != (want != Ref{}) {
			t.Errorf("ParseRef(%q) = %+v, %t, want %+v", text, got, ok, want)
		}
	}
}

func TestParseFile(t *testing.T) {
	for _, test := range []struct {
		file, id, slug string
		marked         bool
	}{
		{"0007-use-x.md", "ADR-0007", "use-x", false},
		{"7a_use_x.rst", "ADR-7a", "use_x", false},
		{"3.007-use-x.md", "ADR-007", "use-x", false},
		{"304.1-use-x.md", "ADR-304.1", "use-x", false},
		{"adr007.adoc", "ADR-007", "", true},
		{"Adr007UseX.rst", "ADR-007", "UseX", true},
		{"ORG-ADR-Ops-7-x.toml", "ORG-ADR-Ops-7", "x", true},
		{"20230105-use-x.md", "20230105-use-x", "use-x", false},
		{"2023_01_05_use_x.md", "2023_01_05_use_x", "use_x", false},
		{"2023-01-05.use-x.md", "2023-01-05.use-x", "use-x", false},
		{"adr-draft-use-x.md", "adr-draft-use-x", "use-x", true},
	} {
		got, ok := ParseFile(test.file)
		if !ok || got.ID != test.id || got.Slug != test.slug || got.Marked != test.marked {
			t.Errorf("ParseFile(%q) = %+v, %t, want %+v", test.file, got, ok, test)
		}
	}
	for _, file := range []string{"review-adr-7.md", "0000-template.md", "0007-x.toml", "0007-x.png", "1.index.md"} {
		if got, ok := ParseFile(file); ok {
			t.Errorf("%s is read as the record %+v", file, got)
		}
	}
}

func TestTitle(t *testing.T) {
	for heading, number := range map[string]string{
		"ADR-0007: Use X":                       "7",
		"[ADR 7] Use X":                         "7",
		"Architecture Decision Record 7: Use X": "7",
		"7. Use X":                              "7",
		"007 Use X":                             "7",
		"ADR: Use X":                            "",
		"ADR PROJ-979: Use X":                   "",
		"Use X":                                 "",
	} {
		if Title(heading) != "Use X" || TitleNumber(heading, "") != number {
			t.Errorf("%q has the title %q and the number %q", heading, Title(heading), TitleNumber(heading, ""))
		}
	}
}

func TestKindsOfName(t *testing.T) {
	isTranslation := func(file string) bool {
		original, _ := Untranslated(file)
		return original == "0007-x.md"
	}
	for name, test := range map[string]struct {
		is      func(string) bool
		yes, no string
	}{
		"IsLog":            {IsLog, "09-architecture-decisions", "adr-tools"},
		"IsLog, two words": {IsLog, "decision_records", "medical-records"},
		"IsFolderPage":     {IsFolderPage, "_index.md", "index.js"},
		"MayBeIndex":       {MayBeIndex, "TOC.md", "notes.md"},
		"MayHoldLog":       {MayHoldLog, "docs/adr/README.md", "docs/README.md"},
		"HoldsDocs":        {HoldsDocs, ".github", "web"},
		"Untranslated":     {isTranslation, "0007-x.ja.md", "0007-x.1.md"},
	} {
		if !test.is(test.yes) || test.is(test.no) {
			t.Errorf("%s must hold for %q and not for %q", name, test.yes, test.no)
		}
	}
}

func TestOpensWithDate(t *testing.T) {
	for file, want := range map[string]bool{
		"2023-use-x.md":       true,
		"2023-05-use-x.md":    true,
		"202305_use_x.md":     true,
		"230517-use-x.md":     true,
		"17-05-2023-use-x.md": true,
		"ADR-051723-use-x.md": true,

		"0023-use-x.md":     false,
		"000517-use-x.md":   false,
		"17-05-use-x.md":    false,
		"ADR-2023-use-x.md": false,
	} {
		if got := OpensWithDate(file); got != want {
			t.Errorf("OpensWithDate(%q) = %t, want %t", file, got, want)
		}
	}
}

func TestTitleNamesPart(t *testing.T) {
	for heading, want := range map[string]bool{
		"ADR-7-A1: Keys":        true,
		"ADR-0007-V2.1 — Sizes": true,

		"ADR-7: S3 storage": false,
		"ADR-7-s3-storage":  false,
	} {
		if got := TitleNamesPart(heading); got != want {
			t.Errorf("TitleNamesPart(%q) = %v, want %v", heading, got, want)
		}
	}
}
