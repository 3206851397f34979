package rule_test

import (
	"context"
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/checker"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

func ExampleNew() {
	undated := rule.New("undated", "report records without a date", func(p *rule.Pass) {
		for r := range p.Records() {
			if r.Date == "" {
				p.Warnf(r.Pos(), "%s has no date", r).About(r.ID)
			}
		}
	})
	run(undated)
	// Output: docs/adr/0001-use-a-queue.md:1:1: warning: ADR-0001 has no date (undated)
}

// A rule that reads another file says so, and a change to that file is then never served from a cache.
func ExampleDeclare() {
	needs := rule.Declare(rule.Needs{
		Files: func(_ *records.Repo, log *records.Log) []string { return []string{log.Path("OWNERS")} },
	})
	owners := rule.New("owners", "check that each log has an OWNERS file", func(p *rule.Pass) {
		for _, log := range p.Logs() {
			if _, err := p.Repo().Read(log.Path("OWNERS"), 1<<20); err != nil {
				p.Errorf(log.Records[0].Pos(), "nobody owns the records in %s", log.Dir)
			}
		}
	}, needs)
	run(owners)
	// Output: docs/adr/0001-use-a-queue.md:1:1: error: nobody owns the records in docs/adr (owners)
}

// run prints what a rule finds in a small project.
func run(a *analysis.Analyzer) {
	repo, err := checker.Open(context.Background(), "../checker/testdata/shop")
	if err != nil {
		panic(err)
	}
	result, err := repo.Check(context.Background(), a)
	if err != nil {
		panic(err)
	}
	for _, f := range result.Findings {
		fmt.Printf("%s: %s\n", f.Pos, f.Text())
	}
}
