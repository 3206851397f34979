package basis_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/basis"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, basis.Analyzer) }
