package view

import (
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records"
)

// sentenceEnd matches the "e. W" of "Use a queue. We", but nothing in "e.g. Redis" or "1. Use".
var sentenceEnd = pattern.New(`(?:\pL\pL|[^\s.]\d|[)"”])(?P<stop>[.!?]) \p{Lu}|(?P<stop>。)`)

// Decision returns the first sentence of what a record decides, or "" if it does not say.
func Decision(r *records.Record) string { return firstSentence(gist(r)) }

func firstSentence(text string) string {
	for _, m := range sentenceEnd.FindAll(text) {
		stop, _ := m.GroupSpan("stop")
		if sentence := text[:stop.End]; !strings.HasSuffix(sentence, " vs.") {
			return sentence
		}
	}
	return text
}
