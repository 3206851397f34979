package citationenactment_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/citationenactment"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, citationenactment.Analyzer) }
