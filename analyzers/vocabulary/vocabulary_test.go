package vocabulary_test

import (
	"testing"

	"github.com/adrvet/adrvet/analyzers/vocabulary"
	"github.com/adrvet/adrvet/internal/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, vocabulary.Analyzer) }
