package contract_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/contract"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, contract.Analyzer) }
