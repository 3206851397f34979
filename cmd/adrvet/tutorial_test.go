package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```$")
	// A command, with its continuation lines and any here-document, and then its output.
	consoleStep = regexp.MustCompile(`(?m)^\$ ((?:.*\\\n)*(?:.*<<'EOF'\n(?s:.*?)^EOF|.*)\n)((?:[^$\n].*\n|\n)*)`)
	varying     = regexp.MustCompile(`\b\d{4}-\d\d-\d\d\b|\b[0-9a-f]{12}\b`)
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
	dir, steps := t.TempDir(), 0
	run := func(step string) string {
		m := consoleStep.FindStringSubmatch(step)
		cmd := exec.Command(shell, "-c", m[1]+`code=$?; [ $code = 0 ] || echo "[exit $code]"`)
		cmd.Dir = dir
		cmd.Env = append(os.Environ(), "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+filepath.Join(dir, "none"), "GORACE=atexit_sleep_ms=0",
			"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
		out, err := cmd.CombinedOutput()
		if steps++; err != nil {
			t.Fatalf("%s%v\n%s", m[1], err, out)
		}
		if varying.ReplaceAllString(string(out), "_") == varying.ReplaceAllString(m[2], "_") {
			return step
		} else if !*update {
			t.Errorf("$ %sprints:\n%sbut the page shows:\n%s", m[1], out, m[2])
		}
		return "$ " + m[1] + string(out)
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
