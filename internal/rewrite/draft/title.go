package draft

import (
	"fmt"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
)

// A title is one way to write the title.
type title struct {
	heading       string
	inFrontmatter bool // the heading is escaped, so a key gives the exact text
}

// mayBeMarkup matches a title that cannot stand unescaped in a heading: "Use <br>", "See [a](b)".
var mayBeMarkup = lazy.Regexp(`[<\\\pC\p{Zl}\p{Zp}]|\]\(|adrvet:`)

// titles returns the ways to write the title, plainest first.
func (d *Draft) titles() []title {
	logPrefix := d.headingPrefix()
	// After this prefix, a title such as "2 databases" is not taken for the record's number.
	safePrefix := "ADR-" + d.digits + ": "
	if d.number == 0 {
		safePrefix = "ADR: "
	}
	plain := []title{{heading: logPrefix + d.Title}, {heading: safePrefix + d.Title}}
	if d.format() == outline.TOML {
		return plain // a string holds anything
	}
	text := outline.Escape(d.Title)
	escaped := []title{
		{heading: logPrefix + text, inFrontmatter: true},
		{heading: safePrefix + text, inFrontmatter: true},
	}
	if text != d.Title && mayBeMarkup().MatchString(d.Title) {
		return escaped
	}
	return append(plain, escaped...)
}

// titleReadsBack reports whether a record's text gives the draft's title, and no number but its own.
func (d *Draft) titleReadsBack(text string) bool {
	r := d.read(text)
	number := r.HeadingNumber()
	numberIsRight := number == "" || number == fmt.Sprint(d.number)
	return r.Title == d.Title && r.Heading.Text != "" && numberIsRight
}

// headingPrefix returns what the log's headings have before the title, with the new number.
func (d *Draft) headingPrefix() string {
	switch {
	case len(d.peers) > 0:
		return commonest(d.peers, func(r *records.Record) string { return d.renumber(beforeTitle(r)) })
	case d.Log.Typed():
		return "ADR-" + d.digits + ": "
	}
	return fmt.Sprintf("%d. ", d.number)
}

// beforeTitle returns the "ADR-007: " of the heading "ADR-007: Use Go", or "".
func beforeTitle(r *records.Record) string {
	for _, written := range []string{r.Title, outline.Escape(r.Title)} {
		if prefix, ok := strings.CutSuffix(r.Heading.Text, outline.Plain(written)); ok {
			return prefix
		}
	}
	return ""
}

// lastNumber matches from the last number in a heading's prefix: the "007.1: " of "ADR-007.1: ".
var lastNumber = lazy.Regexp(`(?P<digits>\d+)(?:\.\d+)?[a-z]?(?P<after>\D*)$`)

// renumber puts the new number in another heading's prefix: "ADR-007: " becomes "ADR-008: ".
func (d *Draft) renumber(prefix string) string {
	pattern := lastNumber()
	match := pattern.FindStringSubmatch(prefix)
	if match == nil {
		return prefix
	}
	if d.number == 0 {
		return ""
	}
	before := strings.TrimSuffix(prefix, match[0])
	digits := match[pattern.SubexpIndex("digits")]
	after := match[pattern.SubexpIndex("after")]
	width := 0
	if isPadded := digits[0] == '0' || len(digits) == len(d.digits); isPadded {
		width = len(digits)
	}
	return fmt.Sprintf("%s%0*d%s", before, width, d.number, after)
}
