package weigh

import (
	"cmp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/lazy"
	"github.com/adrvet/adrvet/internal/markdown"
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
	listTitle     = lazy.Regexp(`(?i)^\PL*(?:\pL+ ){0,2}(?:alternatives?|options)(?: (?:considered|evaluated|weighed|rejected|approaches|solutions|designs|and [\pL -]+))*\PL*$`)
	detailTitle   = lazy.Regexp(`(?i)^pros and cons`)
	optionTitle   = lazy.Regexp(`(?i)^(?:option|alternative)(?: \w{1,2}\b|:)`)
	asideTitle    = lazy.Regexp(`(?i)^\PL*(?:pros?|cons?|pros and cons|comparison|summary|conclusion|recommendation|notes?|trade-?offs|good|bad|neutral)\PL*(?:$|:|because)`)
	chosenOption  = lazy.Regexp(`(?im)^[*_]*(?:chosen|selected) (?:option|alternative)s?[*_ ]*(?::|\bis\b)[*_\s]*("[^"\n]+"|.*?)(?:,? because\b.*)?$`)
)

func readPage(r *records.Record) Weighing {
	w := Weighing{Pos: r.Pos("status")}
	var lists, options []section
	var outcome string
	for i, s := range sections(markdown.Prose(r.File.Text[:r.Body.End], r.Body.Start)) {
		switch title := s.title(); {
		case i == 0 && s.heading.Start == r.Heading.Pos.Offset:
		case decisionTitle().MatchString(title) && outcome == "":
			_, inline, _ := strings.Cut(title, ":")
			outcome, w.Pos = strings.TrimSpace(prose(s.lines)+"\n"+inline), r.File.Pos(s.heading.Start)
		case len(lists) > 0 && lists[len(lists)-1].holds(s):
		case listTitle().MatchString(title), detailTitle().MatchString(title) && lists == nil && len(sections(s.lines)) > 1:
			lists = append(lists, s)
		case optionTitle().MatchString(title) && lists == nil:
			options = append(options, s)
		}
	}
	for _, s := range lists {
		w.Alternatives = append(w.Alternatives, s.alternatives()...)
	}
	if w.Alternatives == nil {
		w.Alternatives = headed(options)
	}
	if first := slices.Concat(lists, options); first != nil {
		w.Pos = r.File.Pos(first[0].heading.Start)
	}
	m := chosenOption().FindStringSubmatch(outcome)
	if m != nil && isPrompt(m[1]) {
		return w
	}
	w.Decision = strings.Join(strings.Fields(outcome), " ")
	if m != nil {
		w.choose(m[1])
	} else if w.Decision != "" && w.Has(Rejected) && !w.Has(Chosen) && len(lists) == 1 && lists[0].listsLosers() {
		w.Alternatives = append(w.Alternatives, Alternative{w.Decision, Chosen}) // the list is of the others
	}
	return w
}

func (s section) holds(inner section) bool {
	return len(s.lines) > 0 && inner.heading.Start <= s.lines[len(s.lines)-1].End()
}

func (s section) listsLosers() bool { return strings.Contains(strings.ToLower(s.title()), "rejected") }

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
				found = append(found, Alternative{title, cmp.Or(marked(item), marked(strings.ReplaceAll(item, "\n", " ")))})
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
			found = append(found, Alternative{s.heading.Text, cmp.Or(marked(s.heading.Text), marked(prose(s.lines)))})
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
			row := markdown.Cells(lines[i])
			return strings.HasPrefix(lines[i].Text, "|") && i > 1 && strings.HasPrefix(lines[i-1].Text, "|") && !markdown.IsDivider(row)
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
