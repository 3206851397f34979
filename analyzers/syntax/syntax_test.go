package syntax_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/syntax"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, syntax.Analyzer) }
