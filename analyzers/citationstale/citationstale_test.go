package citationstale_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/citationstale"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, citationstale.Analyzer) }
