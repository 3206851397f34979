package summary_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/summary"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, summary.Analyzer) }
