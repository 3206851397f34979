package main

import (
	"os"
	"strings"
	"testing"
)

func TestManualShowsThisRule(t *testing.T) {
	code, err := os.ReadFile("experimental/experimental.go")
	if err != nil {
		t.Fatal(err)
	}
	page, err := os.ReadFile("../../docs/custom-rule.md")
	if err != nil {
		t.Fatal(err)
	}
	_, body, _ := strings.Cut(string(code), "\n)\n\n")
	if body == "" || !strings.Contains(string(page), body) {
		t.Error("docs/custom-rule.md does not show the rule as it is")
	}
}
