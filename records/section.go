package records

import (
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/records/source"
)

// Headings returns the headings of the record's body, the title included.
func (r *Record) Headings() []source.Heading {
	r.parse.Do(func() { r.headings = markdown.Headings(r.File.Text[:r.Body.End], r.Body.Start) })
	return r.headings
}

var labelWord = lazy.Regexp(`^(?i:section|decision|part|rule) (\d)`)

// Section finds a section by its number ("4"), its clause ("D2"), its slug or
// its whole heading, in any letter case. It returns nil if there is none.
func (r *Record) Section(name string) *source.Heading {
	slug := markdown.Slug(name)
	headings := r.Headings()
	for i, h := range headings {
		if h.Level == 1 && i == 0 && markdown.Slug(h.Text) != slug {
			continue // the 4 of the title "4. Use X" numbers the record
		}
		label, title := SplitHeading(labelWord().ReplaceAllString(h.Text, "$1"))
		if slug != "" && (strings.EqualFold(label, strings.Trim(name, "§. ")) || markdown.Slug(title) == slug || anchor(h.Text) == anchor(name)) {
			return &headings[i]
		}
	}
	return nil
}

// anchor drops what sites disagree on when they turn a heading into a link.
// The dot of "4.1" stays significant, since labels are compared apart.
func anchor(text string) string {
	if label, title := SplitHeading(text); title == "" {
		return strings.ToLower(label)
	}
	return strings.ReplaceAll(markdown.Slug(text), "-", "")
}

// SplitHeading separates the label of "4. Title", "4.1 Title" or "D2: Title" from the title.
func SplitHeading(text string) (label, title string) {
	text = strings.TrimLeft(text, "§ ")
	end := strings.IndexFunc(text, func(r rune) bool { return r != '.' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if end < 0 {
		end = len(text)
	}
	if !strings.ContainsAny(text[:end], "0123456789") {
		return "", text
	}
	return strings.TrimRight(text[:end], "."), strings.TrimLeft(text[end:], " :)—–-")
}

// Mentions reports whether the body has a name as a whole word. Clauses and
// anchors are often bold text, table cells or HTML, and not headings.
func (r *Record) Mentions(name string) bool {
	body := r.File.Text[:r.Body.End]
	if r.Body.Start < r.Body.End {
		body = body[r.Body.Start:]
	}
	for word := range strings.FieldsFuncSeq(body, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '-' }) {
		if strings.EqualFold(strings.Trim(word, "-"), name) {
			return true
		}
	}
	return false
}

// A Summary is the section that lets an operator judge a decision.
type Summary struct {
	source.Heading
	Prose            string // its text without comments and code
	First            bool   // no other section comes before it
	Probe, Inversion bool
}

var (
	probeLabel     = lazy.Regexp(`(?im)(?:\bconfident\b[*_ ]*(?:\([^)\n]*\))?[*_ )\]]*(?::|\s[—–-])|[*_(\[](?:not )?confident\.?[*_)\]]|^#+ (?:not )?confident\W*$)[*_\s-]*[^*_\s-]`)
	inversionLabel = lazy.Regexp(`(?im)(?:\binversion\b[*_ ]*(?:\([^)\n]*\))?[*_ ]*(?::|\.[*_]|\s[—–-])|^#+ (?:the )?inversion\W*$|\*\*(?:the )?inversion\*\*)[*_\s-]*[^*_\s-]`)
	htmlComment    = lazy.Regexp(`(?s)<!--.*?-->`)
)

// Summary returns the record's Summary section, or nil.
func (r *Record) Summary() *Summary {
	h := r.Section("Summary")
	if h == nil {
		return nil
	}
	var prose strings.Builder
	for _, line := range markdown.Prose(r.File.Text[:h.End], min(h.Body, h.End)) {
		prose.WriteString(line.Text + "\n")
	}
	text := strings.TrimSpace(htmlComment().ReplaceAllString(prose.String(), ""))
	all := r.Headings()
	first := all[0].Start == h.Start || all[0].Level == 1 && all[1].Start == h.Start
	return &Summary{*h, text, first, probeLabel().MatchString(text), inversionLabel().MatchString(text)}
}
