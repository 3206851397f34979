package baseline_test

import (
	"bytes"
	"fmt"
	"go/token"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/adrvet/adrvet/internal/baseline"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule/finding"
)

func warning(path string, line int, subject string) finding.Finding {
	pos := token.Position{Filename: path, Line: line}
	return finding.Finding{Rule: "citation-stale", Severity: finding.Warning, Pos: pos, Subject: subject}
}

func encode(findings []finding.Finding) []byte {
	counts := map[baseline.Key]int{}
	for _, f := range findings {
		counts[baseline.KeyOf(f)]++
	}
	return baseline.EncodeCounts(counts)
}

func TestKeyOfQuotesNoLine(t *testing.T) {
	keyOf := func(line string) baseline.Key { return baseline.KeyOf(finding.Finding{Line: line}) }
	if key := keyOf("password = hunter2"); strings.Contains(fmt.Sprint(key), "hunter2") {
		t.Errorf("the key quotes the line: %v", key)
	}
	if keyOf("a  b") != keyOf("\ta b") || keyOf("a b") == keyOf("a c") {
		t.Error("a key must follow the words of a line, and not its spacing")
	}
}

func TestKeyWithNoBreach(t *testing.T) {
	for _, test := range []struct{ name, subject, line, want string }{
		{name: "the subject comes first", subject: "ADR-1", line: "// see ADR-1", want: "ADR-1"},
		{name: "spacing does not count", line: "\tsee   this ", want: "see this"},
		{name: "no character is cut in two", line: "x" + strings.Repeat("é", 90), want: "x" + strings.Repeat("é", 59)},
	} {
		keys := baseline.KeysOf(finding.Finding{Subject: test.subject, Line: test.line})
		if got := keys[len(keys)-1].Subject; got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestRoundTrip(t *testing.T) {
	findings := []finding.Finding{warning("b.go", 1, "ADR-2"), warning("a.go", 3, "ADR-1"), warning("a.go", 9, "ADR-1")}
	text := encode(findings)
	if !baseline.Is(string(text)) {
		t.Errorf("not recognised as a baseline:\n%s", text)
	}

	entries, problem := baseline.Decode(source.Decode("known.json", text))
	if problem != nil || len(entries) != 2 {
		t.Fatalf("got %v and %v, want two entries", entries, problem)
	}
	first := entries[0]
	if first.Key != baseline.KeyOf(findings[1]) || first.Count != 2 || first.Pos.Line != 4 {
		t.Errorf("got %+v, want a.go twice, on line 4", first)
	}

	slices.Reverse(findings)
	if again := encode(findings); !bytes.Equal(again, text) {
		t.Errorf("the order of findings changed the file:\n%s\n%s", text, again)
	}
}

func TestDecodeRefuses(t *testing.T) {
	const head = "{\"adrvet_baseline\": 1, \"findings\": [\n"
	for _, test := range []struct {
		name, text, want string
		line             int
	}{
		{name: "empty", text: "", want: "not a valid baseline", line: 1},
		{name: "no version", text: `{"findings": []}`, want: `it has no "adrvet_baseline"`, line: 1},
		{name: "newer", text: `{"adrvet_baseline": 2}`, want: "has version 2", line: 1},
		{name: "no count", text: head + `{"path": "a", "rule": "b"}]}`, want: "a count above 0", line: 2},
		{name: "cut short", text: head + `{"path": "a`, want: "not a valid baseline", line: 2},
		{name: "merge conflict", text: head + "<<<<<<< HEAD\n]}", want: "not a valid baseline", line: 2},
	} {
		entries, problem := baseline.Decode(source.Decode("known.json", []byte(test.text)))
		if entries != nil || problem == nil {
			t.Errorf("%s: got %v, want a problem", test.name, entries)
		} else if !strings.Contains(problem.Message, test.want) || problem.Pos.Line != test.line {
			t.Errorf("%s: got %+v, want %q on line %d", test.name, *problem, test.want, test.line)
		}
	}
}

func TestLoadSumsWhatItCanRead(t *testing.T) {
	known := warning("a.go", 1, "ADR-1")
	src := records.Source{Read: func(path string, _ int64) (*source.File, error) {
		if path == "gone.json" {
			return nil, fs.ErrNotExist
		}
		return source.Decode(path, encode([]finding.Finding{known})), nil
	}}
	set := baseline.Load(src, []string{"one.json", "gone.json", "two.json"})
	if got := set.Counts[baseline.KeyOf(known)]; got != 2 {
		t.Errorf("got a count of %d, want 2", got)
	}
	if len(set.Problems) != 1 || set.Problems[0].Pos.Filename != "gone.json" {
		t.Errorf("got %v, want one problem in gone.json", set.Problems)
	}
}
