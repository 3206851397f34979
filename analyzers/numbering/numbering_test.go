package numbering_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/numbering"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, numbering.Analyzer) }
