package constraint_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/constraint"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, constraint.Analyzer) }
