package main

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"ourvet": main}) }

// TestDrivers runs the built command in each of its three ways.
func TestDrivers(t *testing.T) {
	tool, err := exec.LookPath("ourvet")
	if err != nil {
		t.Fatal(err)
	}
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(e *testscript.Env) error {
			e.Setenv("OURVET", tool)
			e.Setenv("GOCACHE", strings.TrimSpace(string(cache)))
			e.Setenv("GOTOOLCHAIN", "local")
			return nil
		},
	})
}
