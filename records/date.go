package records

import (
	"strings"
	"time"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
)

var (
	yearFirst   = lazy.Regexp(`^(\d{4})[-/.]?(\d{1,2})[-/.]?(\d{1,2})(?:\D|$)`)
	ordinal     = lazy.Regexp(`(\d)(?:st|nd|rd|th)\b`)
	dateFillers = strings.NewReplacer(",", " ", "-", " ", "/", " ", ".", " ", "Sept ", "Sep ", " of ", " ")
)

func (r *Record) readDate() {
	for _, name := range []string{"date", "decision date", "date decided", "created"} {
		if line, _, _ := strings.Cut(r.Get(name).String(), "\n"); line != "" {
			r.Date = isoDate(strings.Trim(markdown.Plain(line), "*_ "))
			return
		}
	}
}

// isoDate respells a date as YYYY-MM-DD. One that is impossible, or could be
// read two ways, stays as written.
func isoDate(text string) string {
	words := strings.Fields(dateFillers.Replace(ordinal().ReplaceAllString(text, "$1")))
	layouts := []string{"Jan 2 2006", "January 2 2006", "2 Jan 2006", "2 January 2006", "2 1 2006", "1 2 2006"}
	if m := yearFirst().FindStringSubmatch(text); m != nil {
		words, layouts = m[1:], []string{"2006 1 2"}
	}
	found := ""
	for _, layout := range layouts {
		if t, err := time.Parse(layout, strings.Join(words[:min(len(words), 3)], " ")); err == nil {
			if found != "" && found != t.Format(time.DateOnly) {
				return text
			}
			found = t.Format(time.DateOnly)
		}
	}
	if found == "" {
		return text
	}
	return found
}

// Dated reports whether Date is a real day.
func (r *Record) Dated() bool {
	_, err := time.Parse(time.DateOnly, r.Date)
	return err == nil
}
