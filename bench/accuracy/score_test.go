package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestScore(t *testing.T) {
	now := observation{commit: "abc123", seen: map[place]string{
		{status, "adr/1.md", "", "ADR-1"}:  "accepted",
		{status, "adr/2.md", "", "ADR-2"}:  "accepted",
		{finding, "a.go", "1", "links"}:    "error",
		{finding, "a.go", "2", "links"}:    "error",
		{finding, "a.go", "3", "links"}:    "warning",
		{ignored, "a.md", "1", "ADR-9"}:    "dated",
		{ignored, "a.md", "2", "ADR-0009"}: "dated",
	}}
	var labels []row
	for _, line := range []string{
		"status|adr/1.md|||accepted|accepted",
		"status|adr/2.md||ADR-2|accepted|superseded",
		"status|adr/notes.md|||none|not-a-record",
		"finding|a.go|1|links|warning|real",
		"finding|a.go|2|links|error|false",
		"finding|a.go|3|links|warning|noise",
		"finding|a.go|4|links|error|real",
		"finding|a.go|5|links|error|false",
		"ignored|a.md|1|ADR-9|dated|right",
		"ignored|a.md|2|ADR-0009|dated|missed",
		"ignored|a.md|3|ADR-9|dated|missed",
	} {
		r, err := parseRow(strings.ReplaceAll("acme/shop|abc|"+line, "|", "\t"))
		if err != nil {
			t.Fatal(err)
		}
		labels = append(labels, r)
	}
	observe := func(string) (observation, error) { return now, nil }

	var out strings.Builder
	const want = `statuses read right: 2 of 3
errors that are real: 1 of 2
warnings worth fixing: 0 of 1
real findings still reported: 1 of 2
ignored mentions rightly left alone: 1 of 2
`
	if err := score(&out, labels, observe); err != nil || !strings.HasSuffix(out.String(), want) {
		t.Errorf("got %v and:\n%s\nwant it to end in:\n%s", err, out.String(), want)
	}
	now.commit = "def456"
	if err := score(&out, labels, observe); err == nil {
		t.Error("a checkout of another commit was scored")
	}
}

func TestBadRowsAreRefused(t *testing.T) {
	for _, line := range []string{
		"acme/shop|abc|finding|a.go|1|links|error|",
		"acme/shop|abc|finding|a.go|1|links|error|right",
		"acme/shop|abc|note|a.go|1|links|error|real",
		"acme/shop||finding|a.go|1|links|error|real",
		"acme/shop|abc|finding",
	} {
		if _, err := parseRow(strings.ReplaceAll(line, "|", "\t")); err == nil {
			t.Errorf("%q was read", line)
		}
	}
}

func TestStoredLabelsCanBeRead(t *testing.T) {
	files, _ := filepath.Glob("labels/*.tsv") // the pattern is valid
	if len(files) == 0 {
		t.Fatal("there are no labels")
	}
	for _, file := range files {
		if _, err := readLabels(file); err != nil {
			t.Error(err)
		}
	}
}
