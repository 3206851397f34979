package lang

import "testing"

func TestKind(t *testing.T) {
	for file, want := range map[string]Kind{
		"src/a.cjs":     Program,
		"src/a.mts":     Program,
		"A.CS":          Program,
		"compose.yaml":  Settings,
		"baseline.json": Data,
		"a.go/Makefile": Unknown,
	} {
		if got := Of(file).Kind; got != want {
			t.Errorf("%s is of kind %d, want %d", file, got, want)
		}
	}
}

func TestIsTest(t *testing.T) {
	for file, want := range map[string]bool{
		"cart_test.go":                     true,
		"test_cart.py":                     true,
		"conftest.py":                      true,
		"cart.spec.ts":                     true,
		"cart.test.cjs":                    true,
		"CartTest.java":                    true,
		"app/src/androidTest/Helper.kt":    true,
		"Shop.UnitTests/Helper.cs":         true,
		"CartTests.cs":                     true,
		"cart/tests.rs":                    true,
		"cart_spec.rb":                     true,
		"cart.bats":                        true,
		"**/*.spec.{js,ts}":                true,
		"test_mode.go":                     false,
		"pod_spec.go":                      false,
		"test.go":                          false,
		"api_spec.py":                      false,
		"ab-test.ts":                       false,
		"SpeedTest.tsx":                    false,
		"src/main/java/SpeedTest.java":     false,
		"lib/src/commonMain/SpeedTests.kt": false,
		"Shop/SpeedTest.cs":                false,
		"api.spec.yaml":                    false,
		".github/workflows/test.yml":       false,
	} {
		if got := Of(file).IsTest(file); got != want {
			t.Errorf("IsTest(%q) = %v, want %v", file, got, want)
		}
	}
}

func TestMayDocumentPackage(t *testing.T) {
	for file, want := range map[string]bool{
		"a/doc.go":      true,
		"a/__init__.py": true,
		"a/doc_test.go": false,
		"a/cart.py":     false,
	} {
		if got := Of(file).MayDocumentPackage(file); got != want {
			t.Errorf("MayDocumentPackage(%q) = %v, want %v", file, got, want)
		}
	}
}
