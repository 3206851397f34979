package records

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/dialect/page"
	"github.com/adrvet/adrvet/internal/outline"
	"github.com/adrvet/adrvet/records/source"
)

// Headings returns the headings of the record's body, the title included.
func (r *Record) Headings() []source.Heading {
	h := cmp.Or(r.headings, &lazyHeadings{})
	h.parse.Do(func() { h.list = outline.Headings(r.File.Text[:r.Body.End], r.Body.Start) })
	return h.list
}

// lazyHeadings is shared by the versions of a record that have the same text.
type lazyHeadings struct {
	parse sync.Once
	list  []source.Heading
	named parallel.Memo[string, *source.Heading] // a section may be cited hundreds of times
}

// Section finds a section by its number ("4"), its clause ("D2"), its slug or
// its whole heading, in any letter case. It returns nil if there is none.
func (r *Record) Section(name string) *source.Heading {
	h := cmp.Or(r.headings, &lazyHeadings{})
	return h.named.Get(name, func() *source.Heading { return r.findSection(name) })
}

func (r *Record) findSection(name string) *source.Heading {
	headings := r.Headings()
	for i, h := range headings {
		isTitle := i == 0 && h.Level == 1
		if isTitle && outline.Slug(h.Text) != outline.Slug(name) {
			continue // the 4 of the title "4. Use X" numbers the record
		}
		if page.HeadingHasName(h.Text, name) {
			return &headings[i]
		}
	}
	return nil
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
	h := r.Section("Summary")
	if h == nil {
		return nil
	}
	prose := page.Prose(r.File.Text[:h.End], min(h.Body, h.End))
	all := r.Headings()
	opensBody := all[0].Start == h.Start
	followsTitle := !opensBody && all[0].Level == 1 && all[1].Start == h.Start
	return &Summary{
		Heading:   *h,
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
	return slices.ContainsFunc(r.Headings(), func(h source.Heading) bool {
		isOwnHeading := strings.HasPrefix(outline.Slug(h.Text)+"-", "decision-"+item+"-") // "Decision 2: Cache it"
		if isOwnHeading && !isPart {
			return true
		}
		start := min(h.Body, h.End)
		if !page.IsDecisionHeading(h.Text) || page.NumberedItems(r.File.Text[:h.End], start) < number {
			return false
		}
		section := r.File.Text[start:h.End]
		return !isPart || page.HasNestedItems(section) || page.HasWord(section, label)
	})
}
