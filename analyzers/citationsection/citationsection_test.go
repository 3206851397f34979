package citationsection_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/citationsection"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, citationsection.Analyzer) }
