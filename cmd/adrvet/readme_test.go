package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestReadmeShowsRealOutput(t *testing.T) {
	readme, err := os.ReadFile("../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	example := regexp.MustCompile("(?s)\\$ bin/adrvet (?P<args>.*?)\n(?P<output>.*?)```")
	m := example.FindStringSubmatch(string(readme))
	if m == nil {
		t.Fatal("the README has no example")
	}
	cmd := exec.Command("adrvet", strings.Fields(m[example.SubexpIndex("args")])...)
	cmd.Dir = "../.."
	out, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("the README says that the check exits with 1, but its error is %v", err)
	}
	// A copy of the project may have no history, which adds a note.
	got := regexp.MustCompile(`(?m)^note: .*(?:git|history|clone|branch).*\n`).ReplaceAllString(string(out), "")
	if got != m[example.SubexpIndex("output")] {
		t.Errorf("the README does not show this output:\n%s", out)
	}
}
