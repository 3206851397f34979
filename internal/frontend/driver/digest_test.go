package driver_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/engine/checktest"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/frontend/driver"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

// A rule that finds nothing without types must still empty the cache when what it reads changes.
func TestDigestFollowsNeeds(t *testing.T) {
	silent := func(needs rule.Needs) *analysis.Analyzer {
		return rule.New("silent", "find nothing", func(*rule.Pass) {}, rule.Declare(needs))
	}
	owners := func(*records.Repo, *records.Log) []string { return []string{"OWNERS"} }
	always := func(*records.Log) bool { return true }
	editOwners := func(root string) error { return os.WriteFile(filepath.Join(root, "OWNERS"), []byte("b\n"), 0o666) }
	commit := func(root string) error {
		args := "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit --allow-empty -m next"
		_, err := git.Run(t.Context(), root, strings.Fields(args)...)
		return err
	}

	for _, test := range []struct {
		name    string
		needs   rule.Needs
		change  func(root string) error
		changes bool
	}{
		{"a declared file", rule.Needs{Files: owners}, editOwners, true},
		{"any other file", rule.Needs{}, editOwners, false},
		{"the base, if declared", rule.Needs{History: always}, commit, true},
		{"the base, if not", rule.Needs{}, commit, false},
	} {
		t.Run(test.name, func(t *testing.T) {
			const files = "-- docs/adr/0001-a.md --\nStatus: Accepted\n-- OWNERS --\na\n"
			root := checktest.Commit(t, txtar.Parse([]byte(files)).Files)
			sum := func() string {
				rules := []*analysis.Analyzer{silent(test.needs)}
				summary, err := driver.Digest(t.Context(), &scope.Packages{}, []string{root}, rules)
				if err != nil {
					t.Fatal(err)
				}
				return summary.Sum
			}
			before := sum()
			if err := test.change(root); err != nil {
				t.Fatal(err)
			}
			if changed := sum() != before; changed != test.changes {
				t.Errorf("changed is %t", changed)
			}
		})
	}
}
