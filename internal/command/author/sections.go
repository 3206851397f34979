package author

import (
	"fmt"
	"slices"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// whyHeading matches the heading of a section that says why: "Considered Options", but not "Related Decisions".
var whyHeading = lazy.Regexp(`(?i)^(?:the |considered |rejected |other )?(?:summary|context|background|problem|` +
	`motivation|drivers|decisions?|rationale|alternatives?|options|pros and cons|consequences|trade-?offs)\b`)

func saysWhy(heading string) bool {
	_, title := records.SplitHeading(heading)
	return whyHeading().MatchString(title)
}

// divide says which parts of a record go to its decision. It refuses to leave either half empty.
func divide(r *records.Record, s Split) ([]*edit.Part, error) {
	toDecision, err := sectionsNamed(r, s.Decision)
	if err != nil {
		return nil, err
	}
	toSpec, err := sectionsNamed(r, s.Spec)
	if err != nil {
		return nil, err
	}
	for _, h := range toSpec {
		if slices.Contains(toDecision, h) {
			return nil, fmt.Errorf("the section %q cannot go to both halves", h.Text)
		}
	}
	parts := edit.Divide(r, func(h *outline.Section, outer *edit.Part) bool {
		switch {
		case slices.Contains(toSpec, h), isStatusSection(r, h.Heading):
			return false
		case slices.Contains(toDecision, h):
			return true
		case outer != nil:
			return outer.Moves
		}
		return len(toDecision) == 0 && saysWhy(h.Text)
	})
	specifies := func(p *edit.Part) bool { return !p.Moves && !isStatusSection(r, p.Heading) }
	switch {
	case !slices.ContainsFunc(parts, func(p *edit.Part) bool { return p.Moves }):
		return nil, refusef("no section of %s would go to the decision; name them with --decision", r)
	case !slices.ContainsFunc(parts, specifies):
		return nil, refusef("no section of %s would be left for the spec; name them with --spec", r)
	}
	return parts, nil
}

// isStatusSection reports whether a heading is that of a record's status, which stays with its number.
func isStatusSection(r *records.Record, h source.Heading) bool {
	return slices.ContainsFunc(r.Fields, func(f records.Field) bool {
		return f.Key == "status" && h.Start <= f.Pos.Offset && f.Pos.Offset < h.Body
	})
}

// sectionsNamed finds sections by their headings or numbers.
func sectionsNamed(r *records.Record, names []string) ([]*outline.Section, error) {
	sections := edit.Sections(r)
	var found []*outline.Section
	for _, name := range names {
		h := r.FindSection(name)
		if !slices.Contains(sections, h) {
			var headings []string
			for _, section := range sections {
				headings = append(headings, section.Text)
			}
			return nil, fmt.Errorf("%s has no section %q; %s", r, name, suggest.Hint(name, headings))
		}
		found = append(found, h)
	}
	return found, nil
}

// describeParts lists the sections that move, or else those that stay.
func describeParts(parts []*edit.Part, moves bool) string {
	var headings []string
	for _, part := range parts {
		if part.Moves == moves && part.Opens() {
			headings = append(headings, fmt.Sprintf("%q", part.Text))
		}
	}
	return suggest.Join(headings, "and")
}
