package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```$")
	// A command, with its continuation lines and any here-document, and then its output.
	consoleStep = regexp.MustCompile(`(?m)^\$ (?P<command>(?:.*\\\n)*(?:.*<<'EOF'\n(?s:.*?)^EOF|.*)\n)` +
		`(?P<output>(?:[^$\n].*\n|\n)*)`)
	// Dates and commit hashes differ from run to run.
	varying = regexp.MustCompile(`\b\d{4}-\d\d-\d\d\b|\b[0-9a-f]{12}\b`)
)

// TestTutorial runs each command of the tutorial in one folder, and compares its
// output with the page. A command that fails shows "[exit N]".
func TestTutorial(t *testing.T) {
	const name = "../../docs/tutorial.md"
	page, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	shell, err := exec.LookPath("sh")
	if err != nil {
		t.Skip("the tutorial needs a POSIX shell")
	}
	dir := t.TempDir()
	steps := 0
	run := func(step string) string {
		m := consoleStep.FindStringSubmatch(step)
		command, want := m[consoleStep.SubexpIndex("command")], m[consoleStep.SubexpIndex("output")]
		steps++
		cmd := exec.Command(shell, "-c", command+`code=$?; [ $code = 0 ] || echo "[exit $code]"`)
		cmd.Dir = dir
		cmd.Env = slices.Concat(os.Environ(), testEnv, []string{"GIT_CONFIG_GLOBAL=" + filepath.Join(dir, "none")})
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s%v\n%s", command, err, out)
		}
		if varying.ReplaceAllString(string(out), "_") == varying.ReplaceAllString(want, "_") {
			return step
		}
		if !*update {
			t.Errorf("$ %sprints:\n%sbut the page shows:\n%s", command, out, want)
		}
		return "$ " + command + string(out)
	}
	actual := consoleBlock.ReplaceAllStringFunc(string(page), func(block string) string {
		return consoleStep.ReplaceAllStringFunc(strings.TrimSuffix(block, "```"), run) + "```"
	})
	if want := strings.Count(string(page), "\n$ "); steps != want || steps == 0 {
		t.Errorf("ran %d of the page's %d commands", steps, want)
	}
	if *update {
		if err := os.WriteFile(name, []byte(actual), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}
