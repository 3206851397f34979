package citationstale_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/citationstale"
	"github.com/adrvet/adrvet/internal/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, citationstale.Analyzer) }
