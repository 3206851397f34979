package index_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/index"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, index.Analyzer) }
