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
	m := regexp.MustCompile("(?s)\\$ go run ./cmd/adrvet (.*?)\n(.*?)```").FindStringSubmatch(string(readme))
	if m == nil {
		t.Fatal("the README has no example")
	}
	cmd := exec.Command("adrvet", strings.Fields(m[1])...)
	cmd.Dir = "../.."
	out, err := cmd.Output()
	// A copy of the project may have no history, which adds a note.
	got := regexp.MustCompile(`(?m)^note: .*(?:git|history|clone|branch).*\n`).ReplaceAllString(string(out), "")
	if err != nil || got != m[2] {
		t.Errorf("%v:\n%s", err, out)
	}
}
