package main

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"ourvet": main}) }

// TestScripts runs the built command under each driver, and for an editor and an agent.
func TestScripts(t *testing.T) {
	tool, err := exec.LookPath("ourvet")
	if err != nil {
		t.Fatal(err)
	}
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"lsp": openDocument, "mcp": callTool},
		Setup: func(e *testscript.Env) error {
			e.Setenv("OURVET", tool)
			e.Setenv("GOCACHE", strings.TrimSpace(string(cache)))
			e.Setenv("GOTOOLCHAIN", "local")
			return nil
		},
	})
}
