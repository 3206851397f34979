package compare

import (
	"go/token"
	"slices"
	"strings"
	"testing"

	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/rule/finding"
)

func TestMatch(t *testing.T) {
	warning := func(file, line, subject, message string) finding.Finding {
		pos := token.Position{Filename: file, Line: 1}
		return finding.Finding{Severity: finding.Warning, Pos: pos, Line: line, Subject: subject, Message: message}
	}
	asError := func(f finding.Finding) finding.Finding {
		f.Severity = finding.Error
		return f
	}
	old := warning("old.md", "x", "", "bad")
	for _, test := range []struct {
		name          string
		before, after finding.Finding
		isNew         bool
		isBrought     bool
	}{
		{name: "line edited", before: old, after: warning("old.md", "y", "", "bad")},
		{name: "another fault", before: old, after: warning("old.md", "x", "", "worse"), isNew: true},
		{name: "another file", before: old, after: warning("other.md", "x", "", "bad"), isNew: true, isBrought: true},
		{name: "now an error", before: old, after: asError(old), isNew: true, isBrought: true},
		{name: "now a warning", before: asError(old), after: old},
		{name: "reworded", before: warning("old.md", "x", "7", "stale"), after: warning("old.md", "x", "7", "replaced")},
		{name: "renamed", before: warning("old.md", "x", "", "see old.md"), after: warning("new.md", "x", "", "see new.md")},
		{name: "line number", before: warning("old.md", "x", "", "line 3"), after: warning("old.md", "x", "", "line 4")},
		{name: "place", before: warning("old.md", "x", "", "a.go:3:1"), after: warning("old.md", "x", "", "a.go:4:2")},
	} {
		change := Change{
			Before: Side{Snapshot: snapshot.Empty(), Findings: []finding.Finding{test.before}},
			After:  Side{Snapshot: snapshot.Empty(), Findings: []finding.Finding{test.after}},
			Origin: strings.NewReplacer("new.md", "old.md").Replace,
		}
		if isNew := slices.Contains(match(change.fingerprints()), Unpaired); isNew != test.isNew {
			t.Errorf("%s: new on a branch = %t", test.name, isNew)
		}
		if isBrought := change.Brings()[0]; isBrought != test.isBrought {
			t.Errorf("%s: brought by a command = %t", test.name, isBrought)
		}
	}
}
