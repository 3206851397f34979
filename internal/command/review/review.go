// Package review says what a branch does to the decisions.
package review

import (
	"context"
	"slices"

	"github.com/adrvet/adrvet/internal/command/compare"
	"github.com/adrvet/adrvet/internal/command/report"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/command/why"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/rule/finding"
)

// A Review is what has happened since the base, committed or not. Its paths start at the root, and no list is nil.
type Review struct {
	Base             Base                 `json:"base"`
	Findings         []report.JSONFinding `json:"findings"` // the new ones
	Constraints      []Constraint         `json:"constraints"`
	ChecksDropped    []DroppedCheck       `json:"checks_dropped"`
	Waivers          []Waiver             `json:"waivers"`  // the new ones
	Baseline         []BaselineEntry      `json:"baseline"` // the new entries
	Settings         []string             `json:"settings"` // each adr.yaml that changed
	Records          []Record             `json:"records"`
	CitationsRemoved []Citation           `json:"citations_removed"`
	Decisions        []Decision           `json:"decisions"` // that bind the changed files
	Notes            []string             `json:"notes"`

	ofPins bool // it has no base but the old pins
}

// A Base is what the work is compared with. Both fields are "" in a repository with no commits.
type Base struct {
	Ref    string `json:"ref"`
	Commit string `json:"commit"`
}

// A Decision is a record in force that binds a changed file.
type Decision struct {
	view.Brief
	Summary string `json:"summary"`
	Why     string `json:"why"`             // a sentence
	Wide    bool   `json:"repository_wide"` // it binds only by lines for the whole repository

	wideLines int
}

// Of reviews a snapshot, with the rules and settings of a check. It fails if the base cannot be seen.
func Of(ctx context.Context, snap *snapshot.Snapshot, opts check.Options) (*Review, error) {
	base, err := compare.BaseOf(ctx, snap)
	if err != nil {
		return nil, err
	}
	// A branch that deletes the whole log has a story too.
	if len(snap.Repo().Logs) == 0 && len(base.Then.Repo().Logs) == 0 {
		return nil, workspace.NoRecords(snap.Repo())
	}
	r, err := between(ctx, base, opts)
	if err != nil {
		return nil, err
	}
	r.Base = Base{Ref: snap.BaseCommit().Ref, Commit: snap.BaseCommit().Commit}
	return r, nil
}

// OfPins reviews the move of some upstreams' pins, and nothing else that the branch has done.
func OfPins(ctx context.Context, before, after *snapshot.Snapshot, opts check.Options) (*Review, error) {
	r, err := between(ctx, compare.Repinned(before, after), opts)
	if err != nil {
		return nil, err
	}
	r.ofPins = true
	return r, nil
}

func between(ctx context.Context, base *compare.Base, opts check.Options) (*Review, error) {
	snap := base.Today
	opts.Paths = snap.Files()
	opts.Uncommitted = true
	res, err := check.Run(ctx, snap, opts)
	if err != nil {
		return nil, err
	}
	if err := base.KeepNew(ctx, res); err != nil {
		return nil, err
	}
	removed, err := citationsRemoved(ctx, base, res.Read)
	if err != nil {
		return nil, err
	}
	decisions, err := binding(ctx, base)
	if err != nil {
		return nil, err
	}
	return &Review{
		Findings:         report.JSONFindings(res.Findings),
		Constraints:      constraintChanges(base),
		ChecksDropped:    checksDropped(base),
		Waivers:          waiversAdded(base),
		Baseline:         entriesAdded(base, opts.BaselineFile),
		Settings:         settingsChanged(base),
		Records:          recordChanges(base),
		CitationsRemoved: removed,
		Decisions:        decisions,
		Notes:            append([]string{}, res.Notes...),
	}, nil
}

// Errors returns the new findings that are errors.
func (r *Review) Errors() []report.JSONFinding { return r.findings(finding.Error) }

func (r *Review) findings(severity finding.Severity) []report.JSONFinding {
	isOther := func(f report.JSONFinding) bool { return f.Severity != severity }
	return slices.DeleteFunc(slices.Clone(r.Findings), isOther)
}

func binding(ctx context.Context, base *compare.Base) ([]Decision, error) {
	inLog := func(file string) bool { return base.Today.InLog(file) || base.Then.InLog(file) }
	reasons, err := why.Binding(ctx, base.Today, slices.DeleteFunc(slices.Clone(base.Changed), inLog)...)
	decisions := []Decision{}
	for _, reason := range reasons {
		decisions = append(decisions, Decision{
			Brief:     reason.Brief,
			Summary:   reason.Summary,
			Why:       reason.Sentence(),
			Wide:      reason.IsWide(),
			wideLines: reason.WideLines(),
		})
	}
	return decisions, err
}
