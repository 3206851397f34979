package status_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/status"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, status.Analyzer) }
