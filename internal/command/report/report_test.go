package report_test

import (
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/command/report"
	"github.com/adrvet/adrvet/internal/engine/checktest"
	"github.com/adrvet/adrvet/rule/finding"
)

func output(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTerminal(t *testing.T) {
	root := checktest.Write(t, []txtar.File{{Name: "a.py", Data: []byte("\tx = 1 # é ADR-9\n")}})
	res := checktest.Check(t, root)
	for _, colour := range []bool{false, true} {
		got := output(t, func(w io.Writer) error {
			return report.Text{Root: root, Dir: root, Source: true, Colour: colour}.Write(w, res)
		})
		coloured := strings.Contains(got, "\x1b[1;31merror:")
		underlined := strings.Contains(got, "  | x = 1 # é ADR-9\n  |           ^^^^^\n")
		if coloured != colour || (!colour && !underlined) {
			t.Errorf("with colour %t:\n%s", colour, got)
		}
	}
}

func TestRecordTextStaysText(t *testing.T) {
	const record = "---\nstatus: superseded\n" +
		"superseded_by: \"[a\\e[2J\\u202e\\r::error::%0A ##[error] {0}](0009-x.md)\"\n" +
		"via: x\u202e #1 [here](https://example.com)\n---\n"
	root := checktest.Write(t, []txtar.File{{Name: "docs/adr/0001-a,b.md", Data: []byte(record)}})
	res := checktest.Check(t, root)
	if len(res.Findings) == 0 {
		t.Fatal("no findings")
	}
	text := output(t, func(w io.Writer) error { return report.Text{Root: root, Dir: root, Source: true}.Write(w, res) })
	github := output(t, func(w io.Writer) error { return report.GitHub(w, res) })
	for _, got := range []string{text, github} {
		if strings.ContainsAny(got, "\x1b\r\u202e") || strings.Contains(got, "##[") {
			t.Errorf("%q", got)
		}
	}
	if strings.Contains(text, "\n::") || strings.Count("\n"+github, "\n::") != len(res.Findings)+len(res.Notes) ||
		strings.Contains(github, "::%0A") || !strings.Contains(github, "file=docs/adr/0001-a%2Cb.md,") {
		t.Errorf("a command could be forged:\n%s%s", text, github)
	}
	var sarif struct {
		Runs []struct {
			Results []struct{ Message struct{ Text string } }
		}
	}
	encoded := output(t, func(w io.Writer) error { return report.SARIF(w, res, "v1") })
	if err := json.Unmarshal([]byte(encoded), &sarif); err != nil {
		t.Fatal(err)
	}
	messages := ""
	for _, r := range sarif.Runs[0].Results {
		messages += r.Message.Text
	}
	if !strings.Contains(messages, `\[here\](`) || strings.Contains(messages, "\u202e") {
		t.Errorf("SARIF holds a link or a control: %q", messages)
	}
}

func TestSARIFKeepsToGitHubsLimit(t *testing.T) {
	root := checktest.Write(t, []txtar.File{{Name: "a.py", Data: []byte("# ADR-9\n")}})
	res := checktest.Check(t, root)
	failure, warning := res.Findings[0], res.Findings[0]
	warning.Severity = finding.Warning
	res.Findings = append(slices.Repeat([]finding.Finding{warning}, 25001), failure)

	got := output(t, func(w io.Writer) error { return report.SARIF(w, res, "v1") })
	if results := strings.Count(got, `"ruleId"`); results != 25000 {
		t.Errorf("got %d results", results)
	}
	for _, want := range []string{`"level": "error"`, "left out 2 findings"} {
		if !strings.Contains(got, want) {
			t.Errorf("the log lacks %s", want)
		}
	}
}
