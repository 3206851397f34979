package report

import (
	"io"
	"net/url"
	"strings"
	"unicode/utf16"

	"github.com/adrvet/adrvet/analyzers"
	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/engine/check"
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
		Help    sarifText `json:"help"`
		HelpURI string    `json:"helpUri"`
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
		Locations [1]struct {
			Physical struct {
				Artifact struct {
					URI  string `json:"uri"`
					Base string `json:"uriBaseId"`
				} `json:"artifactLocation"`
				Region struct {
					Line   int `json:"startLine"`
					Column int `json:"startColumn"`
				} `json:"region"`
			} `json:"physicalLocation"`
		} `json:"locations"`
	}
)

// In a SARIF message brackets make links, and braces placeholders.
var escapeSARIF = strings.NewReplacer(`[`, `\[`, `]`, `\]`, `{`, `{{`, `}`, `}}`)

// SARIF writes a SARIF 2.1.0 log.
func SARIF(w io.Writer, res *check.Result, version string) error {
	run := sarifRun{ColumnKind: "utf16CodeUnits", Results: make([]sarifResult, len(res.Findings))}
	driver := &run.Tool.Driver
	driver.Name, driver.Version = "adrvet", version
	index := map[string]int{}
	for i, a := range analyzers.All() {
		summary, _, _ := strings.Cut(a.Doc, "\n")
		index[rule.ID(a)], driver.Rules = i, append(driver.Rules, sarifRule{rule.ID(a), sarifText{summary}, sarifText{a.Doc}, a.URL})
	}
	message := func(text string) sarifText { return sarifText{escapeSARIF.Replace(printable.Text(text))} }
	run.Invocations[0].Successful = true
	for _, note := range res.Notes {
		run.Invocations[0].Notifications = append(run.Invocations[0].Notifications, sarifNotification{"note", message(note)})
	}
	for i, f := range res.Findings {
		run.Results[i] = sarifResult{RuleID: f.Rule, RuleIndex: index[f.Rule], Level: f.Severity, Message: message(f.Message)}
		at := &run.Results[i].Locations[0].Physical
		at.Artifact.URI, at.Artifact.Base = strings.ReplaceAll((&url.URL{Path: f.Pos.Filename}).EscapedPath(), ":", "%3A"), "%SRCROOT%"
		at.Region.Line, at.Region.Column = f.Pos.Line, len(utf16.Encode([]rune(f.Line[:min(f.Pos.Column-1, len(f.Line))])))+1
	}
	return Encode(w, sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}
