package edges_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/edges"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, edges.Analyzer) }
