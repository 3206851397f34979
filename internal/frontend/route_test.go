package frontend

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestIsForDriver(t *testing.T) {
	dir := t.TempDir()
	if err := os.MkdirAll(filepath.Join(dir, "docs", "adr"), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module my-shop\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]bool{
		"":                       false,
		"-v":                     false,
		"--version":              false,
		"--dir x check":          false,
		"check ./...":            false,
		"check setup.cfg":        false,
		"frobnicate 1":           false,
		"new-record":             false,
		"docs/adr":               false,
		"--strict check":         false,
		"--base origin/x check":  false,
		"./...":                  true,
		"all":                    true,
		"my-shop":                true,
		"my-shop/cart":           true,
		"example.com/shop":       true,
		"main.go":                true,
		"-v ./...":               true,
		"-base index ./...":      true,
		"-flags":                 true,
		"-V=full":                true,
		"-other word /x/vet.cfg": true,
	} {
		if got := isForDriver(dir, strings.Fields(line)); got != want {
			t.Errorf("isForDriver(%q) = %t, want %t", line, got, want)
		}
	}
}
