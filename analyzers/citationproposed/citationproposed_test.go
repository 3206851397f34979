package citationproposed_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/citationproposed"
	"github.com/adrvet/adrvet/internal/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, citationproposed.Analyzer) }
