package amendssection_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/amendssection"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, amendssection.Analyzer) }
