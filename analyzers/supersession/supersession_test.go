package supersession_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/supersession"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func Test(t *testing.T) { ruletest.Run(t, supersession.Analyzer) }
