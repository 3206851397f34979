package page

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// A Survey is what tells a record from a page that is only named like one.
type Survey struct {
	Title       string
	Status      lexicon.Status
	HasDecision bool

	statusText string
	dateText   string
	page       *outline.Page
}

// SurveyOf reads a whole page.
func SurveyOf(body *outline.Page) Survey {
	var words lexicon.Lexicon
	p := Read(body, words, false)
	s := Survey{HasDecision: p.HasDecision || p.Format == outline.TOML, page: body}
	if p.Title != nil {
		s.Title = p.Title.Text
	}
	frontmatter := outline.Lines(p.Text, source.Span{End: p.Start})
	fields := append(p.readFields(frontmatter), p.Fields...)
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
			return p.Text[f.Value.Start:f.Value.End]
		}
	}
	return ""
}

// IsFormOrContents reports whether a page numbered 0 is a template, or a list of the records.
func (s Survey) IsFormOrContents() bool {
	const fewestLinks = 2
	words := outline.Words(naming.Title(s.Title))
	titledLikeForm := slices.ContainsFunc(words, lexicon.NamesForm) && s.Status != lexicon.Accepted
	offersStatuses := s.Status == "" && strings.ContainsAny(s.statusText, "|/{[,")
	awaitsDate := strings.Contains(strings.ToUpper(s.dateText), "YYYY")
	listsPages := s.Status == "" && !s.HasDecision && s.linksToPages() >= fewestLinks
	return titledLikeForm || offersStatuses || awaitsDate || listsPages
}

func (s Survey) linksToPages() int {
	count := 0
	for _, link := range s.page.Links() {
		if file, _ := link.Path(); outline.FormatOf(file.Text).IsPage() {
			count++
		}
	}
	return count
}

// IsSupplement reports whether the page says that it only adds to a record, as "Status: Addendum to ADR-7" does.
func (s Survey) IsSupplement() bool {
	return s.Status == "" && slices.ContainsFunc(outline.Words(s.statusText), lexicon.NamesSupplement)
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
func (s Survey) IsStub() bool { return includeLine.Matches(s.page.Text) && !s.HasStatusLine() }
