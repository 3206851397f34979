package compare

// This file keeps a waiver that the base has from excusing a breach of a constraint that the base does not.

import (
	"context"
	"fmt"
	"slices"

	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/rule/finding"
)

// HoldWaivers reports each breach that only a waiver of another excuses. With no base to tell by, it does nothing.
func HoldWaivers(ctx context.Context, res *check.Result) error {
	var files []string
	for _, f := range res.Excused {
		if len(waiversOf(res.Snapshot, f)) > 0 {
			files = append(files, f.Pos.Filename)
		}
	}
	if files == nil || !hasBase(ctx, res.Snapshot) {
		return nil
	}
	b, err := BaseOf(ctx, res.Snapshot)
	if err != nil || len(b.Changed) == 0 {
		return err
	}
	opts := b.optionsLike(res)
	opts.Paths = slices.DeleteFunc(opts.Paths, func(file string) bool {
		return !slices.Contains(files, file) && !slices.Contains(b.gone, file)
	})
	old, err := check.Run(ctx, b.Then, opts)
	if err != nil {
		return fmt.Errorf("cannot check the base: %w", err)
	}
	b.holdWaivers(res, old)
	return nil
}

func hasBase(ctx context.Context, snap *snapshot.Snapshot) bool {
	return !snap.BaseCommit().NoCommits() && NeedBase(ctx, snap) == nil
}

func (b *Base) holdWaivers(res, old *check.Result) {
	type breach struct{ file, digest string }
	known := map[breach]bool{}
	for _, f := range slices.Concat(old.Findings, old.Excused) {
		known[breach{f.Pos.Filename, f.Breach}] = true
	}
	for _, gap := range old.Unchecked {
		if gap.Blind {
			return // the base may have had any breach
		}
	}

	var excused []finding.Finding
	for _, f := range res.Excused {
		if known[breach{b.Origin(f.Pos.Filename), f.Breach}] || !b.hasOnlyOldWaivers(f) {
			excused = append(excused, f)
			continue
		}
		const advice = "; the waiver here was written for another breach, so to excuse this one, give it a new reason"
		f.Message += advice
		if f.Private != "" {
			f.Private += advice
		}
		res.Findings = append(res.Findings, f)
	}
	res.Excused = excused
	finding.Sort(res.Findings)
}

// hasOnlyOldWaivers reports whether a finding is waived, and its file has gained no waiver with that reason.
func (b *Base) hasOnlyOldWaivers(f finding.Finding) bool {
	count := func(text *scan.File, reason string) (n int) {
		for _, w := range text.Waivers() {
			if w.Reason == reason && slices.Contains(w.Rules, f.Rule) {
				n++
			}
		}
		return n
	}
	then, today := b.Then.Text(b.Origin(f.Pos.Filename)), b.Today.Text(f.Pos.Filename)
	isNew := func(w scan.Waiver) bool { return then == nil || count(today, w.Reason) > count(then, w.Reason) }
	waivers := waiversOf(b.Today, f)
	return len(waivers) > 0 && !slices.ContainsFunc(waivers, isNew)
}

// waiversOf returns the waivers on the line of a breach. One for a whole file of code is meant for any breach there.
// In a record it is not, since there is no other way to waive what a constraint finds missing.
func waiversOf(snap *snapshot.Snapshot, f finding.Finding) []scan.Waiver {
	text := snap.Text(f.Pos.Filename)
	if f.Breach == "" || text == nil {
		return nil
	}
	var waivers []scan.Waiver
	for _, w := range text.Waivers() {
		if !w.Covers(f.Rule, f.Pos.Line) {
			continue
		}
		if w.Line == 0 && snap.Repo().At(f.Pos.Filename) == nil {
			return nil
		}
		waivers = append(waivers, w)
	}
	return waivers
}
