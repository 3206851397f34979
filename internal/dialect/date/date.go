// Package date reads the ways in which people write a day.
package date

import (
	"cmp"
	"strings"
	"time"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
)

var (
	// "2026-03-09", "2026/3/9", "20260309".
	yearFirst = pattern.New(`^(?P<year>\d{4})[-/.]?(?P<month>\d{1,2})[-/.]?(?P<day>\d{1,2})(?:\D|$)`)

	// "9th".
	ordinal = pattern.New(`(?P<digit>\d)(?:st|nd|rd|th)\b`)

	fillers = strings.NewReplacer(",", " ", "-", " ", "/", " ", ".", " ", "Sept ", "Sep ", " of ", " ")

	yearLastLayouts = []string{"Jan 2 2006", "January 2 2006", "2 Jan 2006", "2 January 2006", "2 1 2006", "1 2 2006"}
)

// ISO respells the date that text opens with as YYYY-MM-DD. One that is
// impossible, or could be read two ways like "09/03/2026", stays as written.
func ISO(text string) string {
	words, layouts := split(text)
	found := ""
	for _, layout := range layouts {
		parsed, err := time.Parse(layout, strings.Join(words, " "))
		if err != nil {
			continue
		}
		day := parsed.Format(time.DateOnly)
		if found != "" && found != day {
			return text
		}
		found = day
	}
	return cmp.Or(found, text)
}

// split returns the three parts of a date, and the layouts that they may be in.
func split(text string) (words, layouts []string) {
	if m, ok := yearFirst.Find(text); ok {
		return []string{m.Group("year"), m.Group("month"), m.Group("day")}, []string{"2006 1 2"}
	}
	words = strings.Fields(fillers.Replace(ordinal().ReplaceAllString(text, "${digit}")))
	return words[:min(len(words), 3)], yearLastLayouts
}
