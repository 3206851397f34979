package report

import (
	"cmp"
	"fmt"
	"go/token"
	"io"
	"net/url"
	"strings"
	"unicode/utf16"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/rule"
	"github.com/adrvet/adrvet/rule/finding"
)

// The part of SARIF 2.1.0 that code scanning reads.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name    string      `json:"name"`
				Version string      `json:"version"`
				Rules   []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		Invocations [1]struct {
			Successful    bool                `json:"executionSuccessful"`
			Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
		} `json:"invocations"`
		ColumnKind string        `json:"columnKind"`
		Results    []sarifResult `json:"results"`
	}
	sarifRule struct {
		ID      string    `json:"id"`
		Short   sarifText `json:"shortDescription"`
		Full    sarifText `json:"fullDescription"`
		Help    sarifText `json:"help"`
		HelpURI string    `json:"helpUri,omitempty"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifNotification struct {
		Level   string    `json:"level"`
		Message sarifText `json:"message"`
	}
	sarifResult struct {
		RuleID    string           `json:"ruleId"`
		RuleIndex int              `json:"ruleIndex"`
		Level     finding.Severity `json:"level"`
		Message   sarifText        `json:"message"`
		Locations [1]sarifLocation `json:"locations"`
		Related   []sarifLocation  `json:"relatedLocations,omitempty"`
	}
	sarifLocation struct {
		ID       int `json:"id,omitempty"`
		Physical struct {
			Artifact struct {
				URI  string `json:"uri"`
				Base string `json:"uriBaseId"`
			} `json:"artifactLocation"`
			Region struct {
				Line      int `json:"startLine"`
				Column    int `json:"startColumn"`
				EndLine   int `json:"endLine,omitempty"`
				EndColumn int `json:"endColumn,omitempty"`
			} `json:"region"`
		} `json:"physicalLocation"`
		Message *sarifText `json:"message,omitempty"`
	}
)

// In a SARIF message brackets make links, and braces placeholders.
var escapeSARIF = strings.NewReplacer(`[`, `\[`, `]`, `\]`, `{`, `{{`, `}`, `}}`)

func sarifMessage(text string) sarifText { return sarifText{escapeSARIF.Replace(printable.Text(text))} }

// fullDescription returns the paragraph after a rule's summary, within GitHub's limit.
func fullDescription(doc string) string {
	const limit = 1024
	summary, rest, _ := strings.Cut(doc, "\n\n")
	paragraph, _, _ := strings.Cut(rest, "\n\n")
	text := []rune(printable.OneLine(cmp.Or(paragraph, summary)))
	return string(text[:min(len(text), limit)])
}

// GitHub refuses the whole of a log that exceeds one of these.
const (
	mostResults = 25000
	mostRelated = 999 // with the result's own location, 1,000
)

// mostForGitHub returns as many of the findings as fit in a run. Warnings are the first to go.
func mostForGitHub(findings []finding.Finding) []finding.Finding {
	if len(findings) <= mostResults {
		return findings
	}
	kept := errorsFirst(findings)[:mostResults]
	finding.Sort(kept)
	return kept
}

// SARIF writes a SARIF 2.1.0 log.
func SARIF(w io.Writer, res *check.Result, version string) error {
	run := sarifRun{ColumnKind: "utf16CodeUnits", Results: []sarifResult{}}
	driver := &run.Tool.Driver
	driver.Name = "adrvet"
	driver.Version = version
	index := map[string]int{}
	for i, a := range res.Options.Rules {
		summary, _, _ := strings.Cut(a.Doc, "\n")
		index[rule.ID(a)] = i
		driver.Rules = append(driver.Rules, sarifRule{
			ID:      rule.ID(a),
			Short:   sarifText{summary},
			Full:    sarifText{fullDescription(a.Doc)},
			Help:    sarifText{a.Doc},
			HelpURI: a.URL,
		})
	}

	invocation := &run.Invocations[0]
	invocation.Successful = true
	for _, note := range res.Notes {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"note", sarifMessage(note)})
	}

	findings := mostForGitHub(res.Findings)
	if left := len(res.Findings) - len(findings); left > 0 {
		text := fmt.Sprintf("left out %s, since GitHub refuses a run of more than %d; --format json has them all",
			suggest.Count(left, "finding"), mostResults)
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"warning", sarifMessage(text)})
	}

	places := &sarifPlaces{snap: res.Snapshot, lines: map[token.Position]*lineUnits{}}
	for _, f := range findings {
		result := sarifResult{
			RuleID:    f.Rule,
			RuleIndex: index[f.Rule],
			Level:     f.Severity,
			Message:   sarifMessage(f.Message),
			Locations: [1]sarifLocation{places.between(f.Pos, f.End)},
		}
		for i, related := range f.Related[:min(len(f.Related), mostRelated)] {
			location := places.at(related.Pos)
			location.ID = i + 1
			location.Message = new(sarifMessage(related.Message))
			result.Related = append(result.Related, location)
		}
		run.Results = append(run.Results, result)
	}
	return Encode(w, sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

// sarifPlaces translates positions, whose columns count bytes, to SARIF's, which count UTF-16 units.
type sarifPlaces struct {
	snap  *snapshot.Snapshot
	lines map[token.Position]*lineUnits // by the line's start
}

// lineUnits is how far a line has been counted. Findings come in order, so a long line is counted once.
type lineUnits struct {
	text         string
	bytes, units int
}

func (p *sarifPlaces) at(pos token.Position) sarifLocation {
	var location sarifLocation
	escaped := (&url.URL{Path: pos.Filename}).EscapedPath()
	location.Physical.Artifact.URI = strings.ReplaceAll(escaped, ":", "%3A")
	location.Physical.Artifact.Base = "%SRCROOT%"
	location.Physical.Region.Line = pos.Line
	location.Physical.Region.Column = p.column(pos)
	return location
}

func (p *sarifPlaces) between(start, end token.Position) sarifLocation {
	location := p.at(start)
	location.Physical.Region.EndLine = end.Line
	location.Physical.Region.EndColumn = p.column(end)
	return location
}

func (p *sarifPlaces) column(pos token.Position) int {
	line := p.line(pos)
	to := min(max(pos.Column-1, 0), len(line.text))
	if to >= line.bytes {
		line.units += utf16Len(line.text[line.bytes:to])
	} else {
		line.units -= utf16Len(line.text[to:line.bytes])
	}
	line.bytes = to
	return line.units + 1
}

func (p *sarifPlaces) line(pos token.Position) *lineUnits {
	key := token.Position{Filename: pos.Filename, Line: pos.Line}
	if p.lines[key] == nil {
		p.lines[key] = &lineUnits{}
		if text := p.snap.Text(pos.Filename); text != nil {
			p.lines[key].text = text.Line(pos.Line)
		}
	}
	return p.lines[key]
}

func utf16Len(text string) int { return len(utf16.Encode([]rune(text))) }
