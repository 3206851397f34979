package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the expected output in scripts")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"adrvet": main}) }

// TestScripts runs the real binary, with real git and go, on each script in testdata/script.
func TestScripts(t *testing.T) { runScripts(t, "script") }

// testEnv gives git an author and no system settings, and lets a -race build exit at once.
var testEnv = []string{
	"GIT_CONFIG_NOSYSTEM=1",
	"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
	"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	"GORACE=atexit_sleep_ms=0",
}

func runScripts(t *testing.T, folder string, env ...string) {
	t.Helper()
	project, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	self, err := exec.LookPath("adrvet")
	if err != nil {
		t.Fatal(err)
	}
	goEnv, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	caches := strings.Split(string(goEnv), "\n")
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join(project, "testdata", folder),
		UpdateScripts:       *update,
		RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":   exits,
			"replace": replace,
			"github":  github,
			"commit":  commit,
		},
		Setup: func(e *testscript.Env) error {
			e.Vars = append(e.Vars,
				"ADRVET="+self,
				"PROJECT="+project,
				"HOME="+filepath.Join(e.WorkDir, ".home"),
				"GIT_CEILING_DIRECTORIES="+filepath.Dir(e.WorkDir),
				"GOCACHE="+caches[0], "GOMODCACHE="+caches[1],
				"GOTOOLCHAIN=local", "GOPROXY=off", "GOFLAGS=-buildvcs=false",
			)
			e.Vars = append(e.Vars, testEnv...)
			e.Vars = append(e.Vars, env...)
			return nil
		},
	})
}

// exits runs a program and requires an exit code: exits 2 adrvet check.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit code %d, want %s", got, args[0])
	}
}

// replace edits a file: replace FILE OLD NEW, where \n is a line end.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	lines := strings.NewReplacer(`\n`, "\n")
	edited := strings.Replace(text, lines.Replace(args[1]), lines.Replace(args[2]), 1)
	if edited == text {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(edited), 0o666))
}

// commit commits everything in the working directory, starting a repository if need be.
func commit(ts *testscript.TestScript, _ bool, _ []string) {
	if _, err := os.Stat(ts.MkAbs(".git")); err != nil {
		ts.Check(ts.Exec("git", "init", "-q", "-b", "main"))
	}
	ts.Check(ts.Exec("git", "add", "-A"))
	ts.Check(ts.Exec("git", "commit", "-q", "--allow-empty", "-m", "step"))
}
