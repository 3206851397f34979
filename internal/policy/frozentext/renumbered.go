package frozentext

import (
	"regexp"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// PreviousNumber opens the line in which a frozen record keeps the number that it gave up.
const PreviousNumber = "Previous number: "

// TellsOfNumber reports whether a record says that it had an old version's number.
func TellsOfNumber(now, old *records.Record) bool {
	return strings.Contains(now.File.Text+"\n", PreviousNumber+old.Digits+"\n")
}

// A Renumbering is one record, before and after it took another number.
type Renumbering struct{ Old, Now *records.Record }

var (
	digits = lazy.Regexp(`\d+(?:\.\d+)?`)

	// What shows the next digits to be a record's number: "ADR-", "DR-", "ADRs 1 and ", "[", "adr/".
	beforeNumber = lazy.Regexp(`(?i)(?:` +
		`(?:dr|\bdec|\bdecision)s?\W{0,2}(?:[a-z]+-)?` + // an id's prefix
		`(?:\d+(?:/|,? and |, | & ))*` + // and the numbers before this one in a list
		`|\[\W{0,2}|[a-z]/)$`)
)

// Follow returns an old version's text, with each line that differs from today's only in citing
// records by their new numbers replaced by today's. Bare says which other digits of today's are such numbers.
func Follow(old, now *source.File, moves []Renumbering, bare func(offset int) bool) string {
	text := old.Text
	start := 0
	for line := range strings.Lines(now.Text) {
		if earlier := earlierForm(line, start, moves, bare); earlier != nil {
			text = earlier.ReplaceAllLiteralString(text, strings.TrimSuffix(line, "\n"))
		}
		start += len(line)
	}
	return text
}

// earlierForm matches what a line at an offset may have been before the moves. It is nil if the line cites none.
func earlierForm(line string, offset int, moves []Renumbering, bare func(int) bool) *regexp.Regexp {
	line = strings.TrimSuffix(line, "\n")
	var pattern strings.Builder
	done := 0
	for _, m := range digits().FindAllStringIndex(line, -1) {
		start, end := m[0], m[1]
		for _, move := range moves {
			if records.Number(line[start:end]) != move.Now.Number {
				continue
			}
			opensName := move.Now.Slug != "" && strings.HasPrefix(strings.TrimLeft(line[end:], "-_ "), move.Now.Slug)
			if opensName || beforeNumber().MatchString(line[:start]) || bare(offset+start) {
				pattern.WriteString(regexp.QuoteMeta(line[done:start]))
				oldNumber := regexp.QuoteMeta(move.Old.Number) + `[a-z]?`
				pattern.WriteString(`0*(?:` + oldNumber + `|` + regexp.QuoteMeta(move.Now.Number) + `)`)
				done = end
				break
			}
		}
	}
	if done == 0 {
		return nil
	}
	pattern.WriteString(regexp.QuoteMeta(line[done:]))
	earlier, _ := regexp.Compile(`(?m)^` + pattern.String() + `$`) // nil unless the line is UTF-8
	return earlier
}
