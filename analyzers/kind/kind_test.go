package kind_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/kind"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, kind.Analyzer) }
