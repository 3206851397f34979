package verb_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/verb"
	"github.com/adrvet/adrvet/internal/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, verb.Analyzer) }
