package violation_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/violation"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, violation.Analyzer) }
