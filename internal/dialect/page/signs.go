package page

import (
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
)

// Cheap signs of whether a page is a record, for discovery.
var (
	statusLine      = pattern.New(`(?im)^\W*status\b`)
	decisionHeading = pattern.New(`(?im)^#+ (?:ADR\b|decision(?: outcome)?\s*$)`)
	seriesTitle     = pattern.New(`\A\s*# (?P<series>[A-Z]{2,})-\d`)
)

// HasStatusLine reports whether a line opens like "Status:" or "## Status".
func HasStatusLine(text string) bool { return statusLine.Matches(text) || SurveyOf(text).Status != "" }

// ReadsLikeRecord reports whether a page gives a status and speaks of a decision.
func ReadsLikeRecord(text string) bool {
	return HasStatusLine(text) && (strings.Contains(strings.ToLower(text), "decision") || SurveyOf(text).HasDecision)
}

// HasDecisionHeading reports whether a page has a heading such as "## Decision" or "# ADR 7".
func HasDecisionHeading(text string) bool {
	return decisionHeading.Matches(text) || SurveyOf(text).HasDecision
}

// IsOfOtherSeries reports whether a page opens like "# ARCH-1", and so is never cited as ADR-1.
func IsOfOtherSeries(text string) bool {
	m, ok := seriesTitle.Find(text)
	return ok && m.Group("series") != "ADR"
}
