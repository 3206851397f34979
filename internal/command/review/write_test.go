package review

import (
	"bytes"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/adrvet/adrvet/internal/baseline"
	"github.com/adrvet/adrvet/internal/command/report"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/rule/finding"
)

// filled returns a review with n of everything, and the same text wherever the repository has a say.
func filled(n int, text string) *Review {
	r := &Review{Base: Base{Ref: text, Commit: "c0ffee"}}
	brief := view.Brief{ID: text, Title: text}
	for range n {
		for _, severity := range []finding.Severity{finding.Error, finding.Warning} {
			r.Findings = append(r.Findings, report.JSONFinding{Rule: "links", Severity: severity, Path: text, Message: text})
		}
		for _, change := range []Change{Lifted, Added} {
			r.Constraints = append(r.Constraints, Constraint{Change: change, Record: text, Text: text})
		}
		r.Waivers = append(r.Waivers, Waiver{Path: text, Rules: []string{text}, Reason: text})
		r.Baseline = append(r.Baseline, BaselineEntry{Key: baseline.Key{Path: text, Rule: text, Subject: text}})
		r.Records = append(r.Records, Record{Brief: brief, Change: Added, Supersedes: []string{text}})
		r.CitationsRemoved = append(r.CitationsRemoved, Citation{ID: text, Path: text})
		r.Decisions = append(r.Decisions, Decision{Brief: brief, Why: text})
		r.Notes = append(r.Notes, text)
	}
	return r
}

func TestMarkdownFitsAComment(t *testing.T) {
	for _, text := range []string{"x", strings.Repeat("決", 5000), strings.Repeat("`", 5000)} {
		page := filled(700, text).Markdown()
		if len(page) > 65_536 || strings.Count(page, "\n### ") != 9 || !strings.Contains(page, " more, which") {
			t.Errorf("with %.9s, want every section and a count of the rest within the limit; got %d bytes", text, len(page))
		}
	}
}

func TestTextStaysTextInMarkdown(t *testing.T) {
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	for _, text := range []string{
		"<img src=x>", "[a](https://example.com)", "` <img src=x> `", "`` *a* `",
		"a\n\n# b\n<img src=x>", "www.example.com \\",
	} {
		var page bytes.Buffer
		if err := renderer.Convert([]byte(filled(1, text).Markdown()), &page); err != nil {
			t.Fatal(err)
		}
		for _, tag := range []string{"<img", "<a ", "<em>", "<h1>"} {
			if strings.Contains(page.String(), tag) {
				t.Errorf("%q made %s", text, tag)
			}
		}
	}
}

func TestTextKeepsWhatMatters(t *testing.T) {
	message := strings.Repeat("long ", 60) + "reason"
	r := filled(9, "x")
	r.Findings[0].Message = message
	r.Settings = []string{"adr.yaml"}
	text := r.Text(false)
	for _, want := range []string{message, "adr.yaml changed"} {
		if !strings.Contains(text, want) {
			t.Errorf("want %q in:\n%s", want, text)
		}
	}
}
