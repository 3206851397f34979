package fields_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/fields"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, fields.Analyzer) }
