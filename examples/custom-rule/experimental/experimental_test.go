package experimental_test

import (
	"testing"

	"example.com/custom-rule/experimental"

	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, experimental.Analyzer) }
