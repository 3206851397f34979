package check

import (
	"fmt"
	"slices"

	"github.com/adrvet/adrvet/analyzers/citationenactment"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

// Removals finds what the cuts and retires have yet to remove. It ignores the
// baseline, which only puts a removal off. The notes say all that it may have missed.
func Removals(repo *records.Repo, inventory bool) (*Result, error) {
	if !slices.ContainsFunc(repo.Logs, func(log *records.Log) bool { return log.HasCut() || len(log.Retired()) > 0 }) {
		return &Result{}, nil
	}
	res, err := Run(&scope.Options{Repo: repo, Files: repo.Files, NoBaseline: true, Inventory: inventory}, citationenactment.Analyzer)
	if err != nil {
		return nil, err
	}
	id := rule.ID(citationenactment.Analyzer)
	for _, log := range repo.Logs {
		if lint := log.Config.Lint; lint.Level(id) == "off" || lint.Drops(id) && log.HasCut() {
			res.Notes = append(res.Notes, fmt.Sprintf("%s turns off %s, so more may remain to remove", log.Config.Path, id))
		}
	}
	for _, file := range res.Skipped {
		res.Notes = append(res.Notes, fmt.Sprintf("skipped %s: %s", file.Path, file.Reason))
	}
	return res, nil
}
