package checker_test

import (
	"context"
	"fmt"
	"log"

	"github.com/adrvet/adrvet/analyzers"
	"github.com/adrvet/adrvet/checker"
)

// Ask what an edit would do, without making it.
func Example() {
	ctx := context.Background()
	repo, err := checker.Open(ctx, "testdata/shop")
	if err != nil {
		log.Fatal(err)
	}
	repo, err = repo.With(map[string][]byte{"docs/adr/0001-use-a-queue.md": []byte("Status: Rejected\n")})
	if err != nil {
		log.Fatal(err)
	}
	result, err := repo.Check(ctx, analyzers.All()...)
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range result.Findings {
		fmt.Printf("%s: %s\n", f.Pos, f.Text())
	}
	// Output: jobs.py:1:20: warning: ADR-1 is rejected (citation-stale)
}
