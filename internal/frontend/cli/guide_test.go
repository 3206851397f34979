package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/adrvet/adrvet/analyzers"
)

func inExample(t *testing.T, args ...string) string {
	t.Helper()
	dir, err := filepath.Abs("../../../testdata/example")
	if err != nil {
		t.Fatal(err)
	}
	var stdout, stderr strings.Builder
	env := Env{Dir: dir, Rules: analyzers.All(), Stdout: &stdout, Stderr: &stderr}
	if code := Run(t.Context(), env, args); code != 0 {
		t.Fatalf("adrvet %v: exit code %d: %s", args, code, &stderr)
	}
	return stdout.String()
}

// An agent will type what the guide says. A flag on its own is one of new's.
func TestGuideNamesRealCommands(t *testing.T) {
	uses := regexp.MustCompile("(?:adrvet ([a-z]+)|`--)[^`\n]*").FindAllStringSubmatch(inExample(t, "guide"), -1)
	if len(uses) == 0 {
		t.Fatal("the guide names no command")
	}
	for _, use := range uses {
		if use[1] == "" {
			use[1] = "new"
		}
		help := inExample(t, use[1], "--help")
		for _, flag := range regexp.MustCompile(`--[a-z-]+`).FindAllString(use[0], -1) {
			if !strings.Contains(help, " "+flag+" ") {
				t.Errorf("%s has no flag %s", use[1], flag)
			}
		}
	}
}

func TestReadingPageShowsRealOutput(t *testing.T) {
	page, err := os.ReadFile("../../../docs/reading.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```console\n\\$ adrvet ([^\n]*)\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(examples) == 0 {
		t.Fatal("the page has no example")
	}
	for _, example := range examples {
		if got := inExample(t, strings.Fields(example[1])...); got != example[2] {
			t.Errorf("adrvet %s prints:\n%s", example[1], got)
		}
	}
}
