package records

import (
	"slices"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/dialect/page"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// Outline returns the structure of the record's body, or of the strings of a TOML record.
func (r *Record) Outline() *outline.Page {
	if r.body == nil { // it was not read, or could not be
		return &outline.Page{}
	}
	return r.body.Page
}

// A body is shared by the versions of a record that have the same text.
type body struct {
	*outline.Page
	named parallel.Memo[string, *outline.Section] // a section may be cited hundreds of times
}

// Headings returns the headings of the record, the title included.
func (r *Record) Headings() []source.Heading {
	var headings []source.Heading
	for _, s := range r.Outline().Sections {
		headings = append(headings, s.Heading)
	}
	return headings
}

// Section finds a section by its number ("4"), its clause ("D2"), its slug or
// its whole heading, in any letter case. It returns nil if there is none.
func (r *Record) Section(name string) *source.Heading {
	if s := r.FindSection(name); s != nil {
		return &s.Heading
	}
	return nil
}

// FindSection is [Record.Section], with the section's blocks and subsections.
func (r *Record) FindSection(name string) *outline.Section {
	if r.body == nil {
		return nil
	}
	return r.body.named.Get(name, func() *outline.Section {
		for i, s := range r.body.Sections {
			isTitle := i == 0 && s.Level == 1
			if isTitle && outline.Slug(s.Text) != outline.Slug(name) {
				continue // the 4 of the title "4. Use X" numbers the record
			}
			if page.HeadingHasName(s.Text, name) {
				return s
			}
		}
		return nil
	})
}

// SplitHeading separates the label of "4. Title", "4.1 Title" or "D2: Title" from the title.
func SplitHeading(text string) (label, title string) { return page.SplitHeading(text) }

// Mentions reports whether the body has a name as a whole word. Clauses and
// anchors are often bold text, table cells or HTML, and not headings.
func (r *Record) Mentions(name string) bool {
	body := r.File.Text[:r.Body.End]
	if r.Body.Start < r.Body.End {
		body = body[r.Body.Start:]
	}
	return page.HasWord(body, name)
}

// A Summary is the section that lets an operator judge a decision.
type Summary struct {
	source.Heading
	Prose            string // its text without comments and code
	First            bool   // no other section comes before it
	Probe, Inversion bool
}

// Summary returns the record's Summary section, or nil.
func (r *Record) Summary() *Summary {
	s := r.FindSection("Summary")
	if s == nil {
		return nil
	}
	prose := r.Outline().ProseText(s.Content())
	all := r.Outline().Sections
	opensBody := all[0] == s
	followsTitle := !opensBody && all[0].Level == 1 && all[1] == s
	return &Summary{
		Heading:   s.Heading,
		Prose:     prose,
		First:     opensBody || followsTitle,
		Probe:     page.HasProbe(prose),
		Inversion: page.HasInversion(prose),
	}
}

// HasNumberedDecision reports whether a clause such as "D2" is the second item of
// a numbered list under "Decision". For a part such as "D2.1", the list must have parts.
func (r *Record) HasNumberedDecision(clause string) bool {
	label, isClause := strings.CutPrefix(clause, "D")
	item, _, isPart := strings.Cut(label, ".")
	number, err := strconv.Atoi(item)
	if !isClause || err != nil || number < 1 {
		return false
	}
	return slices.ContainsFunc(r.Outline().Sections, func(s *outline.Section) bool {
		isOwnHeading := strings.HasPrefix(outline.Slug(s.Text)+"-", "decision-"+item+"-") // "Decision 2: Cache it"
		if isOwnHeading && !isPart {
			return true
		}
		if !page.IsDecisionHeading(s.Text) || page.NumberedItems(s) < number {
			return false
		}
		return !isPart || page.HasNestedItems(s) || page.HasWord(r.File.Text[s.Start:s.End], label)
	})
}
