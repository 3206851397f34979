package basischain_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/basischain"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, basischain.Analyzer) }
