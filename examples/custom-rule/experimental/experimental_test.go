package experimental_test

import (
	"testing"

	"github.com/adrvet/adrvet/rule/ruletest"

	"example.com/custom-rule/experimental"
)

func TestRule(t *testing.T) { ruletest.Run(t, experimental.Analyzer) }
