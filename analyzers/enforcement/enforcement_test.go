package enforcement_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/enforcement"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, enforcement.Analyzer) }
