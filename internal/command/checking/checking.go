// Package checking is what the check command does around a run of the rules: it
// picks the files, says what was left out, repairs findings, and writes a baseline.
package checking

import (
	"cmp"
	"context"
	"fmt"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/command/compare"
	"github.com/adrvet/adrvet/internal/command/report"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule/finding"
)

// Options says what to check.
type Options struct {
	scope.Settings
	Rules []*analysis.Analyzer
	Paths Paths
	Types check.Types
	New   bool // report only the findings that the base does not have
}

// Run checks a snapshot. Outside the paths, only errors are reported: those in the logs, and
// those of a chain of imports that passes through the paths.
// It fails if there is nothing to check, since that is no clean pass.
func Run(ctx context.Context, snap *snapshot.Snapshot, opts Options) (*check.Result, error) {
	outside := func(file string) bool { return !opts.Paths.Covers(file) }
	opts.Uncommitted = opts.Uncommitted || opts.New
	paths := slices.DeleteFunc(slices.Clone(snap.Files()), outside)
	if len(paths) < len(snap.Files()) {
		opts.Through = paths
	}
	res, err := check.Run(ctx, snap, check.Options{
		Settings: opts.Settings,
		Rules:    opts.Rules,
		Paths:    paths,
		Types:    opts.Types,
	})
	if err != nil {
		return nil, err
	}
	if err := needReadableBaseline(snap, opts.Settings); err != nil {
		return nil, err
	}
	repo := snap.Repo()
	summary := report.Summarise(res)
	if err := needSomethingChecked(repo, summary); err != nil {
		return nil, err
	}

	res.Notes = append(res.Notes, leftOutNotes(repo)...)
	res.Notes = append(res.Notes, ignoredNotes(repo, opts.Paths)...)
	res.Notes = append(res.Notes, unreadNotes(snap, opts.Paths)...)
	res.Findings = slices.DeleteFunc(res.Findings, func(f finding.Finding) bool {
		// A gap is reported where the check was asked for, though it is the paths that go unchecked.
		return f.Severity == finding.Warning && f.Rule != scope.UncheckedRule && outside(f.Pos.Filename)
	})
	if opts.ShowIgnored {
		if err := listIgnored(ctx, res, opts.Paths); err != nil {
			return nil, err
		}
	}
	if opts.New {
		return res, compare.KeepNew(ctx, res)
	}
	if opts.NoBaseline {
		return res, nil // a waiver comes before any entry, so one for this breach would excuse nothing
	}
	return res, compare.HoldWaivers(ctx, res)
}

// listIgnored adds the mentions that are no citations to those about which the rules kept quiet, and sorts them.
func listIgnored(ctx context.Context, res *check.Result, paths Paths) error {
	dropped, err := res.Dropped(ctx, res.Options.Paths)
	reported := map[token.Position]bool{} // in a generated file, if the branch deletes the record
	for _, f := range res.Findings {
		reported[f.Pos] = true
	}
	dropped = slices.DeleteFunc(dropped, func(m cite.Ignored) bool { return reported[m.Pos] })
	all := slices.DeleteFunc(append(res.Ignored, dropped...), func(m cite.Ignored) bool {
		return !paths.Covers(m.Pos.Filename)
	})
	slices.SortFunc(all, func(a, b cite.Ignored) int {
		return cmp.Or(cmp.Compare(a.Pos.Filename, b.Pos.Filename), a.Pos.Offset-b.Pos.Offset, cmp.Compare(a.Sign, b.Sign))
	})
	res.Ignored = slices.CompactFunc(all, func(a, b cite.Ignored) bool { return a.Pos == b.Pos })
	return err
}

// needReadableBaseline fails if the user named a baseline that cannot be used.
func needReadableBaseline(snap *snapshot.Snapshot, settings scope.Settings) error {
	if settings.BaselineFile == "" || settings.NoBaseline {
		return nil
	}
	if problems := snap.Baseline(settings.BaselineFile).Problems; len(problems) > 0 {
		return fmt.Errorf("%s: %s", problems[0].Pos, problems[0].Message)
	}
	return nil
}

// needSomethingChecked fails if a run met no record, citation or error, unless the log has only just been started.
func needSomethingChecked(repo *records.Repo, summary report.Summary) error {
	if summary.Records > 0 || summary.Citations > 0 || summary.Errors > 0 {
		return nil
	}
	configured := slices.ContainsFunc(repo.Logs, func(log *records.Log) bool { return log.Config.Path != "" })
	justStarted := configured && len(repo.Unread) == 0
	if justStarted {
		return nil
	}
	if len(repo.Gaps) > 0 {
		return fmt.Errorf("%w\n%s", workspace.NoRecords(repo), repo.Gaps[0].Reason)
	}
	return workspace.NoRecords(repo)
}
