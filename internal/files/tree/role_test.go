package tree

import "testing"

func TestRoleOf(t *testing.T) {
	for file, want := range map[string]Role{
		"cart/cart.go":             0,
		".venv/lib/a.py":           Vendored,
		"testdata/a.md":            Fixture,
		"out.golden":               Fixture,
		"api.pb.go":                Generated,
		"package-lock.json":        Generated,
		"NEWS":                     Changelog,
		"changelog-v2.md":          Changelog,
		"RELEASE_NOTES_v2.md":      Changelog,
		"history.json":             0,
		"dispositions.yaml":        Changelog,
		"dispositions.go":          0,
		"docs/plans/q3.md":         Dated,
		"billing/plans/pro.go":     0,
		"2026-03-01-review.md":     Dated,
		"2026-03-01-migration.sql": 0,
		"NOTES.md.bak":             Archive,
		"attic/a.md":               Archive,
		"attic/a.go":               Dated,
		"archive/zip.go":           0,
		"archive-v2/zip.go":        0,
		"wiki/home.md":             Wiki,
		"docs/adr/template.md":     Template,
		"__Tests__/fixtures/a.js":  Test | Fixture,
		"cart.spec.ts":             Test,
		"api.spec.yaml":            0,
		"CartTest.java":            Test,
		"test_mode.go":             0,
		"workflows/test.yml":       0,
		"Shop.Tests/Cart.cs":       Test,
		"plans/pro.cjs":            0,
		"latest.go":                0,
		"load-test.md":             0,
	} {
		if got := RoleOf(file); got != want {
			t.Errorf("RoleOf(%q) = %09b, want %09b", file, got, want)
		}
	}
}

func TestIsTemplate(t *testing.T) {
	for stem, want := range map[string]bool{
		"template":              true,
		"decision-template":     true,
		"0000-template-short":   true,
		"adr-001-template":      true,
		"0007-email-template":   false,
		"0007-template-engine":  false,
		"email-template-engine": false,
	} {
		if got := IsTemplate(stem); got != want {
			t.Errorf("IsTemplate(%q) = %v, want %v", stem, got, want)
		}
	}
}
