package alternatives_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/alternatives"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, alternatives.Analyzer) }
