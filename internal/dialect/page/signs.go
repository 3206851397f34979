package page

// This file holds the signs that a page is a record, for discovery.

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/outline"
)

var (
	statusLine  = pattern.New(`(?im)^\W*status\b`)
	seriesTitle = pattern.New(`^(?P<series>[A-Z]{2,})-\d`)
)

// HasStatusLine reports whether a line opens like "Status:" or "## Status".
func (s Survey) HasStatusLine() bool { return s.Status != "" || statusLine.Matches(s.page.Text) }

// ReadsLikeRecord reports whether the page gives a status and speaks of a decision.
func (s Survey) ReadsLikeRecord() bool {
	return s.HasStatusLine() && (s.HasDecision || strings.Contains(strings.ToLower(s.page.Text), "decision"))
}

// HasDecisionHeading reports whether the page has a heading such as "## Decision" or "# ADR 7".
func (s Survey) HasDecisionHeading() bool {
	return s.HasDecision || slices.ContainsFunc(s.page.Sections, func(section *outline.Section) bool {
		slug := outline.Slug(section.Text)
		return slug == "decision" || slug == "decision-outcome" || strings.HasPrefix(slug+"-", "adr-")
	})
}

// IsOfOtherSeries reports whether the page opens like "# ARCH-1", and so is never cited as ADR-1.
func (s Survey) IsOfOtherSeries() bool {
	m, ok := seriesTitle.Find(s.Title)
	return ok && m.Group("series") != "ADR"
}
