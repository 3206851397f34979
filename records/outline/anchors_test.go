package outline

import "testing"

func TestAnchors(t *testing.T) {
	for _, test := range []struct {
		page, fragment string
		want           bool
	}{
		{"## Pros & cons", "pros--cons", true},
		{"## Pros & cons", "pros-cons", true},
		{"## Pros & cons", "pros", false},
		{"## 2. Scope", "scope", true},
		{"## 2. Scope", "3-scope", false},
		{"## Scope\n## Scope", "scope-1", true},
		{"## Café noir", "cafe-noir", true},
		{"## Café noir", "scope", false},
		{"## [Use](x.md) `it`", "use-it", true},
		{"## `List<t>`", "listt", true},
		{"Scope\n-----", "scope", true},
		{"> ### Scope", "scope", true},
		{"## Scope {#limits}", "limits", true},
		{`<a name="limits"></a>`, "limits", true},
		{"```\n## Scope\n```", "scope", false},
		{"[Scope](#scope)", "scope", false},
		{"{% include scope.md %}", "scope", true},
		{"", "L12-L14", true},
	} {
		if got := Read("a.md", test.page).Anchors().MayHave(test.fragment); got != test.want {
			t.Errorf("%q may have #%s: %v, want %v", test.page, test.fragment, got, test.want)
		}
	}
}
