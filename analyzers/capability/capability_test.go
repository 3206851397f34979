package capability_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/capability"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, capability.Analyzer) }
