package alternative

import (
	"cmp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/records"
)

// A section is a heading and the lines up to the next of its level.
type section struct {
	heading markdown.Line
	level   int
	lines   []markdown.Line
}

// title returns the heading without its number, markup or comment.
func (s section) title() string {
	text, _, _ := strings.Cut(s.heading.Text, "<!--")
	_, title := records.SplitHeading(markdown.Plain(text))
	return title
}

// sections returns every section of the lines, nested ones too.
func sections(lines []markdown.Line) (all []section) {
	var open []int
	for i := range lines {
		level, heading := markdown.HeadingAt(lines, i)
		for level > 0 && len(open) > 0 && all[open[len(open)-1]].level >= level {
			open = open[:len(open)-1]
		}
		for _, j := range open {
			all[j].lines = all[j].lines[:len(all[j].lines)+1]
		}
		if level > 0 {
			open, all = append(open, len(all)), append(all, section{heading, level, lines[i+1 : i+1]})
		}
	}
	return all
}

// prose returns the text of the lines, less headings and what a template put there.
func prose(lines []markdown.Line) string {
	var kept []string
	for i, line := range lines {
		level, _ := markdown.HeadingAt(lines, i)
		if content, _ := markdown.Content(line); level == 0 && !isPrompt(content.Text) {
			kept = append(kept, content.Text)
		}
	}
	return strings.Join(kept, "\n")
}

var (
	decisionTitle = lazy.Regexp(`(?i)^\PL*(?:the |proposed )?decisions?(?: outcome)?\s*(?:$|[:(—–])`)
	listTitle     = lazy.Regexp(`(?i)^\PL*(?:appendix[^:]{0,4}: )?(?:\pL+ ){0,2}(?:alternatives?|options)` +
		`(?: (?:considered|evaluated|weighed|rejected|approaches|solutions|designs|not \pL+|and [\pL ,-]+))*(?: \(.*\))?\PL*$`)
	detailTitle  = lazy.Regexp(`(?i)^pros and cons`)
	optionTitle  = lazy.Regexp(`(?i)^(?:option|alternative)(?: \w{1,2}\b|:)`)
	asideTitle   = lazy.Regexp(`(?i)^\PL*(?:pros?|cons?|pros and cons|comparison|summary|conclusion|recommendation|notes?|trade-?offs|good|bad|neutral)\PL*(?:$|:|because)`)
	losersTitle  = lazy.Regexp(`(?i)\b(?:` + rejectedWords + `)\b`)
	losersColumn = lazy.Regexp(`(?i)\|[^|]*\b(?:why not|(?:why|reason)[^|]* (?:` + rejectedWords + `)|rejected because|rejection)\b`)
	chosenOption = lazy.Regexp(`(?im)^[*_]*(?:chosen|selected) (?:option|alternative)s?[*_ ]*(?::|\bis\b)[*_\s]*("[^"\n]+"|.*?)(?:,? because\b.*)?$`)
)

// A page is the sections of a record that tell how it decided.
type page struct {
	decision *section
	lists    []section // such as "Alternatives"
	options  []section // such as "Option 1", outside any list
}

func (p *page) add(s section) {
	switch title := s.title(); {
	case decisionTitle().MatchString(title) && p.outcome() == "":
		p.decision = &s
	case len(p.lists) > 0 && p.lists[len(p.lists)-1].holds(s):
	case listTitle().MatchString(title), detailTitle().MatchString(title) && p.lists == nil && len(sections(s.lines)) > 1:
		p.lists = append(p.lists, s)
	case optionTitle().MatchString(title) && p.lists == nil:
		p.options = append(p.options, s)
	}
}

func (p *page) outcome() string {
	if p.decision == nil {
		return ""
	}
	_, inline, _ := strings.Cut(p.decision.title(), ":")
	return strings.TrimSpace(prose(p.decision.lines) + "\n" + inline)
}

func readPage(r *records.Record) Weighing {
	var p page
	for i, s := range sections(markdown.Prose(r.File.Text[:r.Body.End], r.Body.Start)) {
		if i > 0 || s.heading.Start != r.Heading.Pos.Offset {
			p.add(s)
		}
	}
	w := Weighing{Pos: r.Pos("status")}
	if first := slices.Concat(p.lists, p.options); first != nil {
		w.Pos = r.File.Pos(first[0].heading.Start)
	} else if p.decision != nil {
		w.Pos = r.File.Pos(p.decision.heading.Start)
	}
	for _, s := range p.lists {
		w.Alternatives = append(w.Alternatives, s.alternatives()...)
	}
	if w.Alternatives == nil {
		w.Alternatives = headed(p.options)
	}
	outcome := p.outcome()
	m := chosenOption().FindStringSubmatch(outcome)
	if m != nil && isPrompt(m[1]) {
		return w
	}
	w.Decision = strings.Join(strings.Fields(outcome), " ")
	switch {
	case m != nil:
		w.choose(m[1])
	case w.Decision == "" || w.Has(Chosen):
	case p.listsOthers(w):
		w.Alternatives = append(w.Alternatives, Alternative{w.Decision, Chosen})
	case len(w.Alternatives) == 1 && !w.Has(Rejected) && p.lists != nil && sections(p.lists[0].lines) == nil:
		w.Alternatives[0].Verdict = Chosen // a remark, such as that there was no other way
	}
	return w
}

// listsOthers reports whether the alternatives are those to the decision, which
// is then the chosen one. Most teams write so. One that marks titles with
// "(rejected)" lists every option, and owes an "(accepted)".
func (p *page) listsOthers(w Weighing) bool {
	if slices.ContainsFunc(p.lists, section.listsLosers) {
		return w.Has(Rejected)
	}
	return w.Has(Rejected) && !slices.ContainsFunc(w.Alternatives, func(a Alternative) bool { return bracketed().MatchString(a.Title) })
}

func (s section) holds(inner section) bool {
	return len(s.lines) > 0 && inner.heading.Start <= s.lines[len(s.lines)-1].End()
}

// listsLosers reports whether the heading, or that of a column, says that all of the section's options lost.
func (s section) listsLosers() bool {
	if i := slices.IndexFunc(s.lines, isRow); i >= 0 && losersColumn().MatchString(s.lines[i].Text) {
		return true
	}
	return losersTitle().MatchString(s.title())
}

func isRow(line markdown.Line) bool { return strings.HasPrefix(line.Text, "|") }

// choose applies MADR's "Chosen option", which rejects the rest. Authors
// paraphrase, so it is the option with the most words in common.
func (w *Weighing) choose(title string) {
	if w.Alternatives == nil {
		return
	}
	best := slices.MaxFunc(w.Alternatives, func(a, b Alternative) int { return resemblance(title, a.Title) - resemblance(title, b.Title) })
	if resemblance(title, best.Title) == 0 && !optionTitle().MatchString(strings.TrimLeft(title, `"'[*`)) {
		w.Unlisted = strings.Trim(title, `"'*. `)
	}
	for i, a := range w.Alternatives {
		if w.Alternatives[i].Verdict = Rejected; a == best {
			w.Alternatives[i].Verdict = Chosen
		}
	}
}

// alternatives reads a section's subheadings, or else its list, table or paragraphs.
func (s section) alternatives() []Alternative {
	var found []Alternative
	subs := slices.DeleteFunc(sections(s.lines), func(sub section) bool { return asideTitle().MatchString(sub.title()) })
	for len(subs) > 0 {
		sub := subs[0]
		if listTitle().MatchString(sub.title()) {
			found = append(found, sub.alternatives()...)
		} else {
			found = append(found, headed(subs[:1])...)
		}
		subs = slices.DeleteFunc(subs[1:], sub.holds)
	}
	if found == nil {
		for _, item := range items(s.lines) {
			if title, _, _ := strings.Cut(item, "\n"); !isPrompt(title) && !asideTitle().MatchString(title) {
				found = append(found, Alternative{title, explained(item)})
			}
		}
	}
	for i, a := range found {
		if a.Verdict == Open && s.listsLosers() {
			found[i].Verdict = Rejected
		}
	}
	return found
}

func headed(options []section) (found []Alternative) {
	for _, s := range options {
		if !isPrompt(s.heading.Text) {
			found = append(found, Alternative{s.heading.Text, cmp.Or(marked(s.heading.Text), explained(prose(s.lines)))})
		}
	}
	return found
}

// items splits lines at the first of these that they have: paragraphs that open
// in bold, top-level bullets, table rows, and the first line of any prose.
func items(lines []markdown.Line) []string {
	starts := []func(i int) bool{
		func(i int) bool {
			return strings.HasPrefix(lines[i].Text, "**") && (i == 0 || lines[i-1].Text == "") && !aboutOption().MatchString(lines[i].Text)
		},
		func(i int) bool {
			_, bulleted := markdown.Content(lines[i])
			return bulleted && !strings.HasPrefix(lines[i].Text, "  ") && lines[i].Text[0] != '\t'
		},
		func(i int) bool {
			return i > 1 && isRow(lines[i]) && isRow(lines[i-1]) && !markdown.IsDivider(markdown.Cells(lines[i]))
		},
	}
	for _, opens := range starts {
		var found []string
		for i, line := range lines {
			if content, _ := markdown.Content(line); opens(i) {
				found = append(found, content.Text)
			} else if found != nil {
				found[len(found)-1] += "\n" + content.Text
			}
		}
		if found != nil {
			return found
		}
	}
	return []string{prose(lines)}
}

var aboutOption = lazy.Regexp(`(?i)^\*\*(?:pros?|cons?|why\b[^*]*|status|verdict|rejected because)\PL*\*\*`)
