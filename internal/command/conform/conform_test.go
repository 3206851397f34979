package conform

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func TestFailuresAreCountedAcrossRuns(t *testing.T) {
	root := t.TempDir()
	for i, step := range []struct {
		outcome  Outcome
		action   Action
		attempts int
	}{
		{Fail, FixCode, 1},
		{Unresolved, Repoint, 1},
		{NotRun, "", 1},
		{Fail, Supersede, 2},
		{Pass, "", 0},
		{Fail, FixCode, 1},
	} {
		res := &Result{key: "queue", Checks: []*Check{{Outcome: Pass}, {Outcome: step.outcome}}}
		run := &Run{root: root, Results: []*Result{res}}
		if err := run.Execute(t.Context(), Options{Attempts: 2}, nil); err != nil {
			t.Fatal(err)
		}
		if res.Outcome != step.outcome || res.Action != step.action || res.Attempts != step.attempts {
			t.Errorf("run %d: got %+v, want %+v", i+1, res, step)
		}
	}
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestWorkTreeComparesContents(t *testing.T) {
	root := t.TempDir()
	for _, name := range []string{"edited", "removed", "rewritten"} {
		write(t, root, name, "one")
	}
	files := &workTree{root: root}
	files.changes(t.Context())

	write(t, root, "added", "one")
	write(t, root, "edited", "two")
	write(t, root, "rewritten", "one")
	if err := os.Remove(filepath.Join(root, "removed")); err != nil {
		t.Fatal(err)
	}
	want := []string{"added", "edited", "removed"}
	if got := files.changes(t.Context()); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestReportReplacesOnlyAReport(t *testing.T) {
	opts := Options{Timeout: time.Minute, Attempts: 1, Dir: t.TempDir(), Report: "report.md"}
	for text, allowed := range map[string]bool{"": true, reportMark + "\nOld.\n": true, "# Notes\n": false} {
		write(t, opts.Dir, opts.Report, text)
		if err := opts.Validate(); (err == nil) != allowed {
			t.Errorf("over %q: got %v", text, err)
		}
	}
}
