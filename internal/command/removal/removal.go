// Package removal finds what the cuts and retires of a log have yet to remove.
package removal

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/analyzers/citationenactment"
	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

// Find returns the worklist. It ignores the baseline, which only puts a removal
// off. The notes say all that it may have missed.
func Find(ctx context.Context, snap *snapshot.Snapshot, inventory bool) (*check.Result, error) {
	logs := snap.Repo().Logs
	if !slices.ContainsFunc(logs, removesAnything) {
		return &check.Result{Snapshot: snap}, nil
	}
	res, err := check.Run(ctx, snap, check.Options{
		Settings: scope.Settings{NoBaseline: true, Inventory: inventory},
		Rules:    []*analysis.Analyzer{citationenactment.Analyzer},
		Paths:    snap.Files(),
	})
	if err != nil {
		return nil, err
	}

	id := rule.ID(citationenactment.Analyzer)
	for _, log := range logs {
		lint := log.Config.Lint
		if lint.Level(id) == "off" || (lint.Drops(id) && log.HasCut()) {
			note := fmt.Sprintf("%s turns off %s, so more may remain to remove", log.Config.Path, id)
			res.Notes = append(res.Notes, note)
		}
	}
	for _, file := range res.Skipped {
		res.Notes = append(res.Notes, fmt.Sprintf("skipped %s: %s", file.Path, file.Reason))
	}
	return res, nil
}

// CodeAt returns the code of an old commit under a snapshot's logs, which say what is to be removed.
func CodeAt(snap *snapshot.Snapshot, past *history.Past) (*snapshot.Snapshot, error) {
	old, err := past.Restore()
	maps.DeleteFunc(old, func(file string, _ []byte) bool {
		return snap.Repo().At(file) != nil || past.At(file) != nil || path.Base(file) == contract.FileName
	})
	return snap.With(old), err
}

// Gaps returns what [Find] could not see. With any, an empty worklist proves nothing.
func Gaps(res *check.Result) []string {
	var gaps []string
	for _, gap := range res.Unchecked {
		gaps = append(gaps, gap.Message)
	}
	for _, file := range res.Skipped {
		gaps = append(gaps, fmt.Sprintf("%s: %s; list it under cite.exclude if that is fine", file.Path, file.Reason))
	}
	return gaps
}

func removesAnything(log *records.Log) bool { return log.HasCut() || len(log.Retired()) > 0 }
