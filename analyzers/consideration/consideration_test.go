package consideration_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/consideration"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, consideration.Analyzer) }
