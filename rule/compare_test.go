package rule_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/engine/checktest"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

var project = txtar.Parse([]byte(`
-- docs/adr/0001-poll.md --
Status: Accepted
-- docs/adr/0002-queue.md --
Status: Proposed
-- docs/adr/0003-cache.md --
Status: Proposed
`)).Files

var changes = rule.New("changes", "report each changed record", reportChanges, rule.Declare(rule.Needs{
	History: func(*records.Log) bool { return true },
}))

func reportChanges(p *rule.Pass) {
	past := p.Compare(p.Logs()[0])
	if past == nil {
		return
	}
	for old, now := range past.Changes() {
		if now == nil {
			p.Warnf(old.Pos(), "%s is gone", old)
		} else {
			p.Warnf(now.Pos(), "%s was %s and is %s", now, old.Status, now.Status)
		}
	}
}

func TestCompareGivesWhatChanged(t *testing.T) {
	root := checktest.Commit(t, project)
	edited := filepath.Join(root, "docs/adr/0002-queue.md")
	if err := os.WriteFile(edited, []byte("Status: Accepted\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := os.Remove(filepath.Join(root, "docs/adr/0003-cache.md")); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range checktest.Check(t, root, changes).Findings {
		got = append(got, f.Message)
	}
	want := []string{"ADR-0002 was proposed and is accepted", "ADR-0003 is gone"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCompareSaysWhenThereIsNoBase(t *testing.T) {
	notes := checktest.Check(t, checktest.Write(t, project), changes).Notes
	saysSo := func(note string) bool { return strings.HasPrefix(note, "changes compared nothing with the base") }
	if !slices.ContainsFunc(notes, saysSo) {
		t.Errorf("got the notes %q", notes)
	}
}
