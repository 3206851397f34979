package page

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/internal/outline"
)

// A Survey is what tells a record from a page that is only named like one.
type Survey struct {
	Title       string
	Status      lexicon.Status
	HasDecision bool

	statusText string
	dateText   string
	links      int // to other pages
}

// SurveyOf reads a whole page.
func SurveyOf(text string) Survey {
	var words lexicon.Lexicon
	front, ok := outline.Frontmatter(text)
	if !ok {
		front = outline.Front{}
	}
	p := Read(text, front.Body, words, false)
	s := Survey{HasDecision: p.HasDecision, links: strings.Count(text, ".md)") + strings.Count(text, "xref:")}
	if p.Title != nil {
		s.Title = p.Title.Text
	}
	var fields []Field
	for _, label := range outline.Labels(text, outline.Prose(text[:front.End], front.Start)) {
		fields = append(fields, p.field(label))
	}
	fields = append(fields, p.Fields...)
	s.dateText = p.valueOf("date", fields)
	s.statusText = p.valueOf("status", fields)
	if s.statusText == "" {
		s.statusText = p.valueOf("status", p.GuessStatus())
	}
	s.Status, _, _ = words.Status(s.statusText)
	return s
}

func (p *Page) valueOf(key string, fields []Field) string {
	for _, f := range fields {
		if f.Key == key && f.Value.Start < f.Value.End {
			return p.text[f.Value.Start:f.Value.End]
		}
	}
	return ""
}

// IsFormOrContents reports whether a page numbered 0 is a template, or a list of the records.
func (s Survey) IsFormOrContents() bool {
	const fewestLinks = 2
	words := strings.Split(outline.Slug(naming.Title(s.Title)), "-")
	titledLikeForm := slices.ContainsFunc(words, lexicon.NamesForm) && s.Status != lexicon.Accepted
	offersStatuses := s.Status == "" && strings.ContainsAny(s.statusText, "|/{[,")
	awaitsDate := strings.Contains(strings.ToUpper(s.dateText), "YYYY")
	listsPages := s.Status == "" && !s.HasDecision && s.links >= fewestLinks
	return titledLikeForm || offersStatuses || awaitsDate || listsPages
}

// IsSupplement reports whether the page says that it only adds to a record, as "Status: Addendum to ADR-7" does.
func (s Survey) IsSupplement() bool {
	return s.Status == "" && slices.ContainsFunc(strings.Split(outline.Slug(s.statusText), "-"), lexicon.NamesSupplement)
}

// "Test report: ADR-12", "What ADR-11 taught us".
var laterID = pattern.New(`^\W*\pL+\W.*\bADR[- ]?\d`)

// IsAboutRecord reports whether the title speaks of a record, and does not open with its id.
func (s Survey) IsAboutRecord() bool {
	return naming.Title(s.Title) == s.Title && laterID.Matches(s.Title)
}

// "--8<-- 'a.md'", "{% include a.md %}", "```{include} a.md", "include::a.adoc[]", ".. include:: a.rst", "{!a.md!}".
var includeLine = pattern.New(`(?m)^\W*(?:8<--|(?:md)?include(?:[-_]\w+)?(?:::|\}| +["'./]| +\S+\.\w+))|^\{!.+!\}`)

// IsStub reports whether a short page includes another file, and gives no status of its own.
func IsStub(text string) bool { return includeLine.Matches(text) && !HasStatusLine(text) }
