package report_test

import (
	"encoding/json"
	"io"
	"slices"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/command/report"
	"github.com/adrvet/adrvet/internal/engine/checktest"
)

type gitlabIssue struct {
	Description, Fingerprint, Severity string
	Check                              string `json:"check_name"`
	Location                           struct {
		Path  string
		Lines struct{ Begin int }
	}
}

func gitlabReport(t *testing.T, code string) (issues []gitlabIssue) {
	t.Helper()
	const record = "# 1. Keep a queue\n\nStatus: Accepted\n\n```adrvet\nforbid text /pin=\\d+/\n```\n"
	res := checktest.Check(t, checktest.Write(t, []txtar.File{
		{Name: "docs/adr/0001-queue.md", Data: []byte(record)},
		{Name: "src/jobs.py", Data: []byte(code)},
	}))
	text := output(t, func(w io.Writer) error { return report.GitLab(w, res) })
	if err := json.Unmarshal([]byte(text), &issues); err != nil || issues == nil {
		t.Fatalf("not a list (%v):\n%s", err, text)
	}
	return issues
}

func TestGitLabFields(t *testing.T) {
	if clean := gitlabReport(t, "# ADR-1\n"); len(clean) != 0 {
		t.Errorf("a clean run gave %+v", clean)
	}
	got := gitlabReport(t, "\n# See ADR-2.\n")[0]
	isPlaced := got.Location.Path == "src/jobs.py" && got.Location.Lines.Begin == 2
	if !isPlaced || got.Check != "citation-missing" || got.Severity != "major" || got.Description == "" {
		t.Errorf("got %+v", got)
	}
}

func TestGitLabFingerprintsAreUniqueAndStable(t *testing.T) {
	fingerprints := func(code string) (list []string) {
		for _, issue := range gitlabReport(t, code) {
			list = append(list, issue.Fingerprint)
		}
		return list
	}
	const code = "# See ADR-2.\nrun()\n# See ADR-2.\n"
	before := fingerprints(code)
	if len(before) != 2 || before[0] == before[1] {
		t.Fatalf("two equal lines gave %q", before)
	}
	after := fingerprints("# Retries follow ADR-2.\n\n" + code)
	if !slices.Equal(after[1:], before) || slices.Contains(before, after[0]) {
		t.Errorf("a new finding above %q gave %q", before, after)
	}
}

func TestGitLabSaysNothingOfASecret(t *testing.T) {
	one, other := gitlabReport(t, "pin=1234 # See ADR-2.\n"), gitlabReport(t, "pin=5678 # See ADR-2.\n")
	if len(one) != 2 || !slices.Equal(one, other) {
		t.Errorf("two secrets gave %+v and %+v", one, other)
	}
}
