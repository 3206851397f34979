package prompts_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/prompts"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func Test(t *testing.T) { ruletest.Run(t, prompts.Analyzer) }
