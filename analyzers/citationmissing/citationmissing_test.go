package citationmissing_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/citationmissing"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, citationmissing.Analyzer) }
