package claim

// This file cuts a record into sentences, and those into clauses.

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/internal/policy/named"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
)

// A Sentence is one sentence of a record, or a heading, or a cell of a table with what its row and column add.
type Sentence struct {
	Record *records.Record
	Offset int
	Weight Weight

	masked string // with a mark for each span of code
	code   spans
	counts map[string]int // how often the record has each span of code
	leadIn string         // what introduces its list or table
	topic  string         // the phrase that its paragraph opens with
}

// Text returns the sentence on one line, with no markup but backticks.
func (s *Sentence) Text() string { return s.code.restore(s.masked) }

var (
	sentenceEnd = pattern.New(`[.!?]["”)]? +`)
	clauseEnd   = pattern.New(`[;:] | ?[—–] ?| --? |,? (?:because|so|but|since|while) |, (?:which|not|keeping) `)

	aside = pattern.New(` ?\([^()]*\)`)

	// "the SDK (`boto3`)"
	apposite = pattern.New(`(\pL) \((?:e\.g\.,? )?((?:\p{Co}(?:, | or | and |/| / )?)+)(?:etc\.)?\)`)

	numbering = pattern.New(`^(?:(?i:adr)[- ]?\d+|[A-Z]?\d+(?:\.\d+)*)[.:)]? [ :—–-]*|^[^\pL\p{Co}"]+`)

	// "`core` holds", "Domain: pure", "The `core` crate", "Domain layer (pure)".
	opening = pattern.New(`^(?:The )?(?P<topic>\p{Co})|^(?P<topic>[\w.-]+(?: \w+)?)(?::| [—–(-])|^The (?P<topic>\w+) `)

	// The headers that say what a row's subject does: "May import", "Must not depend on".
	verbHeader = pattern.New(`(?i)\b(?:imports?(?: from)?|depends? on|references?)$`)
)

// Sentences returns what a record says, less its code blocks and the sections that decide nothing.
func Sentences(r *records.Record) []*Sentence {
	page := r.Outline()
	rd := &reader{record: r, code: page.CodeSpans(), counts: map[string]int{}}
	for _, span := range rd.code {
		rd.counts[span.Text]++
	}
	if r.Title != "" && !slices.ContainsFunc(page.Sections, func(s *outline.Section) bool { return isTitle(r, s) }) {
		title := spans{}.mask([]outline.Line{{Text: r.Title}}).text // a field, so its code is read as plain words
		rd.add(Sentence{Offset: r.Heading.Pos.Offset, Weight: Titled}, title)
	}
	rd.blocks(page.Preamble().Blocks, Sentence{Weight: weightOf(r, nil)})
	for _, section := range page.Sections {
		weight := weightOf(r, section)
		if weight == Aside {
			continue
		}
		heading := rd.code.mask([]outline.Line{section.Title}).text
		heading = heading[numbering.Length(heading):]
		if isTitle(r, section) {
			rd.add(Sentence{Offset: section.Title.Start, Weight: Titled}, heading)
			heading = ""
		} else {
			rd.add(Sentence{Offset: section.Title.Start, Weight: weight}, heading)
		}
		around := Sentence{Weight: weight, leadIn: heading}
		if isSubsection := section.Parent != nil && !isTitle(r, section.Parent); isSubsection {
			around.topic = topicOf(heading+":", "")
		}
		rd.blocks(section.Blocks, around)
	}
	return rd.sentences
}

type reader struct {
	record    *records.Record
	code      spans
	counts    map[string]int
	sentences []*Sentence
}

// add keeps a sentence with the setting of another.
func (rd *reader) add(s Sentence, masked string) {
	const longest = 1000 // more is no statement of one rule
	s.Record, s.code, s.counts = rd.record, rd.code, rd.counts
	s.masked = strings.TrimSpace(masked)
	if s.masked != "" && len(s.masked) <= longest {
		rd.sentences = append(rd.sentences, &s)
	}
}

// blocks reads some blocks that follow each other. A list or a table is introduced by the paragraph above it.
func (rd *reader) blocks(blocks []*outline.Block, around Sentence) {
	below := around
	for _, b := range blocks {
		switch b.Kind {
		case outline.Paragraph:
			below = rd.paragraph(b, around)
		case outline.List:
			for _, item := range b.Children {
				rd.blocks(item.Children, below)
			}
		case outline.Table:
			rd.table(b, below)
		case outline.Quote, outline.HTML:
			rd.blocks(b.Children, around)
		}
	}
}

// paragraph reads a paragraph, and returns the setting of any list below it.
func (rd *reader) paragraph(b *outline.Block, around Sentence) (below Sentence) {
	p := rd.code.mask(b.Lines)
	s := around
	s.topic = topicOf(p.text, around.topic)
	if isAsideLabel(p.text) {
		s.Weight = Aside
	}
	last := ""
	for start, text := range sentencesOf(p.text) {
		s.Offset = p.offset(start)
		s.topic = topicOf(text, s.topic)
		if start == 0 && b.Parent.Is(outline.Item) {
			rd.add(s, completion(around.leadIn, text))
		} else {
			rd.add(s, text)
		}
		last = text
	}
	if strings.HasSuffix(last, ":") || last == p.text {
		s.leadIn = last
	}
	return s
}

// listOpener matches a lead-in that the items of its list complete: "`core` must not import:", "Removed".
var listOpener = pattern.New(`(?i)^(?P<verb>.*\b(?:imports?(?: from)?|depends? on|remove|delete|drop|use|adopt))` +
	`(?: the following(?: \w+)?)?:$|^(?:\w+ ){0,4}(?P<done>removed|deleted|retired|banned|forbidden|prohibited)` +
	`(?: (?:libraries|packages|dependencies|imports|calls|APIs))?:?$|^The following .*(?P<done>not be used):$`)

// completion joins an item to a lead-in that needs it.
func completion(leadIn, item string) string {
	m, ok := listOpener.Find(leadIn)
	switch {
	case !ok:
		return item
	case m.Group("verb") != "":
		return m.Group("verb") + " " + item
	}
	return strings.Replace(m.Group("done"), "not be used", "banned", 1) + ": " + item
}

// table reads each cell as if it followed the first of its row.
func (rd *reader) table(b *outline.Block, s Sentence) {
	var header []outline.Line
	for _, row := range b.Children {
		cells := row.Cells()
		if row.Header || len(cells) == 0 {
			header = cells
			continue
		}
		s.Offset, s.topic = row.Start, rd.code.mask(cells[:1]).text
		for i := 1; i < min(len(cells), len(header)); i++ {
			column, text := outline.Plain(header[i].Text), rd.code.mask(cells[i:i+1]).text
			switch {
			case named.IsAsideHeading(column) || isAsideLabel(column):
			case verbHeader.Matches(column):
				rd.add(s, s.topic+" "+strings.ToLower(column)+" "+text)
			default:
				rd.add(s, s.topic+": "+text)
			}
		}
	}
}

func topicOf(text, otherwise string) string {
	if m, ok := opening.Find(text); ok {
		return m.Group("topic")
	}
	return otherwise
}

// sentencesOf yields each sentence of a text, with its offset.
func sentencesOf(text string) func(yield func(int, string) bool) {
	return func(yield func(int, string) bool) {
		start := 0
		for _, m := range sentenceEnd.FindAll(text) {
			before := text[start:m.Start]
			isShortForm := slices.Contains([]string{"e.g", "i.e", "vs", "etc"}, before[strings.LastIndexAny(before, " (")+1:])
			if isShortForm || strings.Count(before, "(") > strings.Count(before, ")") {
				continue
			}
			if !yield(start, strings.TrimSpace(text[start:m.End])) {
				return
			}
			start = m.End
		}
		if start < len(text) {
			yield(start, text[start:])
		}
	}
}

// A clause is a part of a sentence that could stand alone.
type clause struct {
	before, text string
	isLabel      bool // a colon follows it
}

// label matches "Banned: `eval`", which says what "`eval` is banned" does.
var label = pattern.New(`(?i)^(?P<done>removed|deleted|retired|banned|forbidden|prohibited): (?P<what>[^;:—–]+)`)

// reverse matches the end of "A imports B; never the other way round", which is no clause of its own.
var reverse = pattern.New(`(?:[,;]| [—–])? (?:and |but )?(?:never|not) ` +
	`(?:the reverse|vice[ -]versa|the other way(?: a?round)?)`)

// denial matches a remark in brackets that is a clause: "(no `rand` dependency)".
var denial = pattern.New(`(?:\(|[—;,] )(?P<denial>no \p{Co}(?: \w+){0,2})\)`)

func (s *Sentence) clauses() []clause {
	text := strings.ReplaceAll(strings.TrimRight(s.masked, ".:!"), " nothing but ", " only ")
	if strings.Contains(text, "import") || strings.Contains(text, "depend") {
		text = strings.NewReplacer(", but not ", ", never ", " but not ", ", never ").Replace(text)
	}
	var list []clause
	if strings.Contains(text, "(") {
		for _, m := range denial.FindAll(text) {
			list = append(list, clause{before: text[:m.Start], text: m.Group("denial")})
		}
		if s.Weight != Titled { // there it names the subject, and makes no choice
			text = apposite().ReplaceAllString(text, "$1, $2")
		}
		text = aside().ReplaceAllStringFunc(text, keepIfHedged)
	}
	if strings.Contains(text, "never") || strings.Contains(text, "not") {
		text = reverse().ReplaceAllString(text, " and not the reverse")
	}
	if m, ok := label.Find(text); ok {
		return []clause{{text: strings.TrimSpace(m.Group("what")) + " is " + m.Group("done")}}
	}
	start := 0
	for _, m := range clauseEnd.FindAll(text) {
		part := strings.TrimSpace(text[start:m.Start])
		list = append(list, clause{before: text[:start], text: part, isLabel: text[m.Start] == ':'})
		start = m.End
		if strings.HasSuffix(text[:start], "not ") {
			start -= len("not ")
		}
	}
	return append(list, clause{before: text[:start], text: strings.TrimSpace(text[start:])})
}

// keepIfHedged drops a remark in brackets, unless it takes something back: "(if unused)".
func keepIfHedged(remark string) string {
	if hedge.Matches(strings.ReplaceAll(remark, "e.g", "")) {
		return remark
	}
	return ""
}
