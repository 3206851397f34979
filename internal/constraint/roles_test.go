package constraint

import (
	"slices"
	"testing"

	"github.com/adrvet/adrvet/internal/files/tree"
)

func TestProductCodeIsNotSkippedForItsName(t *testing.T) {
	files := []string{"go.mod", "e2e/go.mod", "third_party/fork/go.mod", "web/package.json", "lib/Cart.java"}
	p := project{has: func(file string) bool { return slices.Contains(files, file) }}
	for file, want := range map[string]tree.Role{
		"internal/fixtures/pick.go":          0,
		"internal/vendor/pick.go":            0,
		"thirdparty/pick.go":                 0,
		"test/helper.go":                     0,
		"generated/names.gen.go":             0,
		"cart/cart_test.go":                  tree.Test,
		"cart/testdata/a.go":                 tree.Fixture,
		"vendor/example.org/a/a.go":          tree.Vendored,
		"e2e/suite.go":                       tree.Test,
		"third_party/fork/a.go":              tree.Vendored,
		"league/fixtures/list.py":            0,
		"league/fixtures/list.json":          tree.Fixture,
		"fixtures/list.py":                   tree.Fixture,
		"league/_vendor/six.py":              tree.Vendored,
		"league/tests/helper.py":             tree.Test,
		"web/src/e2e/encrypt.ts":             0,
		"web/e2e/login.ts":                   tree.Test,
		"web/src/vendor/payout.ts":           0,
		"web/public/js/vendor/chart.js":      tree.Vendored,
		"web/src/node_modules/a/a.js":        tree.Vendored,
		"web/src/SpeedTest.ts":               0,
		"lib/ABTest.java":                    0,
		"lib/CartTest.java":                  tree.Test,
		"src/main/java/shop/test/Trial.java": 0,
		"src/test/java/shop/ABTest.java":     tree.Test,
		"src/androidTest/ABTest.kt":          tree.Test,
		".github/workflows/test.yml":         0,
	} {
		if got := p.roleOf(file); got != want {
			t.Errorf("%s has the roles %09b, want %09b", file, got, want)
		}
	}
}
