package vocabulary_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/vocabulary"
	"github.com/adrvet/adrvet/rule/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, vocabulary.Analyzer) }
