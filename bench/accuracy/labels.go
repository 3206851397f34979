package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

// The kinds of row.
const (
	status  = "status"
	finding = "finding"
	ignored = "ignored"
)

const header = "repository\tcommit\tkind\tpath\tline\tsubject\tseen\tlabel\tnote"

// A place is what a row is about, in its repository.
type place struct {
	kind, path string
	line       string // "" for a status
	subject    string // a record's id, a finding's rule, or the text of a mention
}

// A row is one thing that adrvet said, and what a reader made of it.
type row struct {
	repository, commit string
	place
	seen        string // the status, the severity or the sign that adrvet gave then
	label, note string
}

// labelsOf has the labels that each kind of row may have.
var labelsOf = map[string][]string{
	status: {
		"proposed", "accepted", "rejected", "abandoned", "superseded", "deprecated", "archived", noStatus, notARecord,
	},
	finding: {"real", "noise", "false"},
	ignored: {"right", "missed"},
}

const noStatus, notARecord = "none", "not-a-record"

func (r row) String() string {
	return strings.Join([]string{r.repository, r.commit, r.kind, r.path, r.line, r.subject, r.seen, r.label, r.note}, "\t")
}

func readLabels(file string) ([]row, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	lines := strings.Split(strings.TrimRight(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n"), "\n")
	if lines[0] != header || len(lines) == 1 {
		return nil, fmt.Errorf("%s:1: want some rows below the header %q", file, header)
	}
	rows := make([]row, len(lines)-1)
	for i, line := range lines[1:] {
		if rows[i], err = parseRow(line); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file, i+2, err)
		}
	}
	return rows, nil
}

func parseRow(line string) (row, error) {
	const required = 8
	cells := append(strings.Split(line, "\t"), "") // the note may be left out
	if len(cells) <= required {
		return row{}, fmt.Errorf("want at least %d cells, between tabs", required)
	}
	r := row{
		repository: cells[0],
		commit:     cells[1],
		place:      place{kind: cells[2], path: cells[3], line: cells[4], subject: cells[5]},
		seen:       cells[6],
		label:      cells[7],
		note:       cells[8],
	}
	switch allowed := labelsOf[r.kind]; {
	case r.commit == "":
		return row{}, fmt.Errorf("%s has no commit", r.repository)
	case allowed == nil:
		return row{}, fmt.Errorf("the kind %q is not %s, %s or %s", r.kind, status, finding, ignored)
	case !slices.Contains(allowed, r.label):
		return row{}, fmt.Errorf("the label %q is not one of %s", r.label, strings.Join(allowed, ", "))
	}
	return r, nil
}
