package waiver_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/waiver"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, waiver.New(nil)) }
