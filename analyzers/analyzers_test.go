package analyzers_test

import (
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/adrvet/adrvet/analyzers"
	"github.com/adrvet/adrvet/analyzers/citationenactment"
)

func TestSuiteIsValid(t *testing.T) {
	if err := analysis.Validate(analyzers.All()); err != nil {
		t.Error(err)
	}
}

// A stock driver runs the Analyzer as it is exported, with its Facts.
func TestUsersOfCutCode(t *testing.T) {
	analysistest.Run(t, analysistest.TestData(), citationenactment.Analyzer, "notes", "user")
}
