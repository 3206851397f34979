package verb_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/verb"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, verb.Analyzer) }
