package alternative

import (
	"go/token"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records"
)

var (
	// "Decision", "Decision Outcome", "Decision: use Kafka", but not "Decision Drivers"
	decisionTitle = pattern.New(`(?i)^\PL*(?:the |proposed )?decisions?(?: outcome)?\s*(?:$|[:(—–])`)

	// "Considered Options", "Appendix A: Alternatives rejected (in brief)"
	listTitle = pattern.New(`(?i)^\PL*(?:appendix[^:]{0,4}: )?(?:\pL+ ){0,2}(?:alternatives?|options)` +
		`(?: (?:considered|evaluated|weighed|rejected|approaches|solutions|designs|not \pL+|and [\pL ,-]+))*` +
		`(?: \(.*\))?\PL*$`)

	// "Pros and Cons of the Options"
	prosAndConsTitle = pattern.New(`(?i)^pros and cons`)

	// "Option 1", "Alternative B: Kafka"
	optionTitle = pattern.New(`(?i)^(?:option|alternative)(?: \w{1,2}\b|:)`)

	// `Chosen option: "Kafka", because it is there already`
	chosenOption = pattern.New(`(?im)^[*_]*(?:chosen|selected) (?:option|alternative)s?[*_ ]*(?::|\bis\b)[*_\s]*` +
		`(?P<title>"[^"\n]+"|.*?)(?:,? because\b.*)?$`)
)

// A page is the sections of a record that tell how it decided.
type page struct {
	decision *section
	lists    []section // such as "Alternatives"
	options  []section // such as "Option 1", outside any list
}

// readPage reads the decision and the alternatives from a record's sections.
func readPage(r *records.Record) Weighing {
	var p page
	for _, s := range r.Outline().Sections {
		isRecordTitle := s.Title.Start == r.Heading.Pos.Offset
		if !isRecordTitle {
			p.add(section{s})
		}
	}
	w := Weighing{Pos: p.pos(r), Alternatives: p.alternatives()}
	text := p.decisionText()
	m, named := chosenOption.Find(text)
	chosen := m.Group("title")
	if named && isPlaceholder(chosen) {
		return w
	}
	w.Decision = printable.OneLine(text)
	switch {
	case named:
		w.choose(chosen)
	case w.Decision == "" || w.Has(Chosen):
		// There is no choice to infer.
	case p.listsOnlyOthers(w):
		w.add(w.Decision, Chosen)
	case p.isOneRemark(w):
		w.Alternatives[0].Verdict = Chosen
	}
	return w
}

// add keeps a section if it tells how the record decided. Sections come in the page's order.
func (p *page) add(s section) {
	title := s.title()
	hasList := len(p.lists) > 0
	switch {
	case decisionTitle.Matches(title) && p.decisionText() == "":
		p.decision = &s
	case hasList && p.lists[len(p.lists)-1].holds(s):
		// It is read as a part of that list.
	case listTitle.Matches(title):
		p.lists = append(p.lists, s)
	case hasList:
		// The forms below would only repeat the list.
	case prosAndConsTitle.Matches(title) && len(s.Children) > 1:
		p.lists = append(p.lists, s)
	case optionTitle.Matches(title):
		p.options = append(p.options, s)
	}
}

// pos returns the place of the alternatives, or else of the decision, or else of the status.
func (p *page) pos(r *records.Record) token.Position {
	switch {
	case len(p.lists) > 0:
		return r.File.Pos(p.lists[0].Title.Start)
	case len(p.options) > 0:
		return r.File.Pos(p.options[0].Title.Start)
	case p.decision != nil:
		return r.File.Pos(p.decision.Title.Start)
	}
	return r.Pos("status")
}

func (p *page) alternatives() []Alternative {
	var found []Alternative
	for _, list := range p.lists {
		found = append(found, list.alternatives()...)
	}
	if found == nil {
		return fromHeadings(p.options...)
	}
	return found
}

// decisionText returns the decision's words, with any in its heading, as in "Decision: use Kafka".
func (p *page) decisionText() string {
	if p.decision == nil {
		return ""
	}
	_, inHeading, _ := strings.Cut(p.decision.title(), ":")
	return strings.TrimSpace(prose(p.decision.AllBlocks()...) + "\n" + inHeading)
}

// listsOnlyOthers reports whether the list leaves out the decision itself, which
// is then the chosen alternative. Most teams write so. One that marks titles
// with "(rejected)" lists every option, and owes an "(accepted)".
func (p *page) listsOnlyOthers(w Weighing) bool {
	if !w.Has(Rejected) {
		return false
	}
	if slices.ContainsFunc(p.lists, section.rejectsAll) {
		return true
	}
	isMarked := func(a Alternative) bool { return bracketedVerdict().MatchString(a.Title) }
	return !slices.ContainsFunc(w.Alternatives, isMarked)
}

// isOneRemark reports whether the list is only a remark, such as "There was no other way."
func (p *page) isOneRemark(w Weighing) bool {
	if len(w.Alternatives) != 1 || w.Has(Rejected) {
		return false
	}
	return len(p.lists) > 0 && len(p.lists[0].Children) == 0
}
