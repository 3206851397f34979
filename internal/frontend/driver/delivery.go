package driver

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/rule/finding"
)

// A delivery keeps warnings from failing a run, which any diagnostic would.
type delivery struct {
	strict   bool
	underVet bool
}

// open returns the scope of a pass, and ends the process if the flags cannot be obeyed there.
func (d *delivery) open(ctx context.Context, packages *scope.Packages, pass *analysis.Pass) (*scope.Scope, error) {
	s, err := packages.Scope(ctx, pass)
	if err != nil {
		return nil, err
	}
	if s.OwnsLogs {
		ExitOn(s.BaseCommit().Err())
	}
	if d.underVet {
		checkBaseline(s)
	}
	if s.OwnsLogs && len(s.Logs) == 0 {
		Note(NoRecords)
	}
	return s, nil
}

func (d *delivery) deliver(pass *analysis.Pass, s *scope.Scope, outcome *scope.Outcome) {
	if !selected(scope.UncheckedRule, s.RuleIDs) && selected(pass.Analyzer.Name, s.RuleIDs) {
		for _, gap := range outcome.Unchecked {
			Note(gap.Message)
		}
	}
	for _, note := range outcome.Caveats {
		Note(note)
	}
	// With -json or -fix a diagnostic fails nothing. The go command always asks for JSON.
	wantsJSON := isSet("json") && !d.underVet
	if d.strict || isSet("fix") || wantsJSON {
		s.Diagnose(pass, outcome.Findings)
		return
	}

	var errors []finding.Finding
	var warnings strings.Builder
	for _, f := range outcome.Findings {
		if f.Severity == finding.Error {
			errors = append(errors, f)
			continue
		}
		f.Pos.Filename = printable.Text(filepath.Join(s.Root, f.Pos.Filename))
		fmt.Fprintf(&warnings, "%s: %s\n", f.Pos, f.Text())
	}
	s.Diagnose(pass, errors)
	if warnings.Len() > 0 && selected(pass.Analyzer.Name, s.RuleIDs) {
		fmt.Fprint(os.Stderr, warnings.String())
	}
}

// NoRecords is the note for a repository in which a Go driver has nothing to check.
const NoRecords = "found no decision records; adrvet check says where it looked"

// Note says on standard error what was not checked.
func Note(note string) { fmt.Fprintln(os.Stderr, "adrvet: note:", printable.Text(note)) }

func isSet(name string) bool {
	f := flag.Lookup(name)
	return f != nil && f.Value.String() == "true"
}

// selected reports whether flags such as -kind and -links=false leave a rule
// on. One that is off still runs, since the waiver rule requires them all.
func selected(name string, ids []string) bool {
	turnedOn := func(id string) bool { return isSet(strings.ReplaceAll(id, "-", "_")) }
	if slices.ContainsFunc(ids, turnedOn) {
		return isSet(name)
	}
	turnedOff := false
	flag.Visit(func(f *flag.Flag) { turnedOff = turnedOff || f.Name == name })
	return !turnedOff
}
