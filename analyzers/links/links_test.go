package links_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/links"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, links.Analyzer) }
