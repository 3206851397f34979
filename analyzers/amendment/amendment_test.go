package amendment_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/amendment"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func Test(t *testing.T) { ruletest.Run(t, amendment.Analyzer) }
