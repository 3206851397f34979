package graph_test

import (
	"context"
	"fmt"
	"log"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/analyzers/graph"
	"github.com/adrvet/adrvet/checker"
)

// A plain analyzer takes the graph from its pass, and reports as any other does.
func Example() {
	cited := &analysis.Analyzer{
		Name:     "cited",
		Doc:      "give the title behind each citation",
		Requires: []*analysis.Analyzer{graph.Analyzer},
		Run: func(pass *analysis.Pass) (any, error) {
			g := pass.ResultOf[graph.Analyzer].(*graph.Graph)
			for c := range g.Citations() {
				for _, r := range c.Records {
					pass.Reportf(g.Pos(c.Pos()), "%s is %q", c.Text, r.Title)
				}
			}
			return nil, nil
		},
	}

	repo, err := checker.Open(context.Background(), "../../checker/testdata/shop")
	if err != nil {
		log.Fatal(err)
	}
	result, err := repo.Check(context.Background(), cited)
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range result.Findings {
		fmt.Printf("%s: %s\n", f.Pos, f.Message)
	}
	// Output: jobs.py:1:20: ADR-1 is "Use a queue"
}
