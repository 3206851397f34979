package citationproposed_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/citationproposed"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, citationproposed.Analyzer) }
