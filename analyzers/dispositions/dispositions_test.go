package dispositions_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/dispositions"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, dispositions.Analyzer) }
