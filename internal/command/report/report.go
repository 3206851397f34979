// Package report writes findings for people and for programs.
package report

import (
	"encoding/json"
	"io"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/rule/finding"
)

// A Summary counts what a run read and found.
type Summary struct {
	Records   int `json:"records"`
	V0        int `json:"v0"`
	Citations int `json:"citations"`
	Errors    int `json:"errors"`
	Warnings  int `json:"warnings"`
	Baselined int `json:"baselined"`
	Older     int `json:"older,omitempty"`
	Upstream  int `json:"upstream,omitempty"` // how many of the records are in upstreams
}

// Summarise counts a result.
func Summarise(res *check.Result) Summary {
	s := Summary{
		Errors:    finding.Count(res.Findings, finding.Error),
		Warnings:  finding.Count(res.Findings, finding.Warning),
		Baselined: res.Baselined,
		Older:     len(res.Older),
	}
	for r := range res.Repo().AllRecords() {
		s.Records++
		if r.Log.Upstream != "" {
			s.Upstream++
		}
		if r.Contract() == contract.V0 {
			s.V0++
		}
	}
	for _, f := range res.Read {
		s.Citations += len(f.Citations)
	}
	return s
}

// A JSONFinding is a finding as programs are given it.
type JSONFinding struct {
	Rule      string           `json:"rule"`
	Severity  finding.Severity `json:"severity"`
	Path      string           `json:"path"`
	Line      int              `json:"line"`
	Column    int              `json:"column"`
	EndLine   int              `json:"end_line"`
	EndColumn int              `json:"end_column"`
	Message   string           `json:"message"`
	Subject   string           `json:"subject,omitempty"`
	Fix       string           `json:"fix,omitempty"` // "safe" or "unsafe"
	Related   []JSONRelated    `json:"related,omitempty"`
}

// A JSONRelated is another place that explains a finding.
type JSONRelated struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}

// JSONFindings translates findings. The list is never nil.
func JSONFindings(findings []finding.Finding) []JSONFinding {
	list := make([]JSONFinding, len(findings))
	for i, f := range findings {
		list[i] = JSONFinding{
			Rule:      f.Rule,
			Severity:  f.Severity,
			Path:      f.Pos.Filename,
			Line:      f.Pos.Line,
			Column:    f.Pos.Column,
			EndLine:   f.End.Line,
			EndColumn: f.End.Column,
			Message:   f.Message,
			Subject:   f.Subject,
			Fix:       fixKind(f.Fix),
		}
		for _, related := range f.Related {
			list[i].Related = append(list[i].Related, JSONRelated{
				Path:    related.Pos.Filename,
				Line:    related.Pos.Line,
				Column:  related.Pos.Column,
				Message: related.Message,
			})
		}
	}
	return list
}

func fixKind(fix *finding.Fix) string {
	switch {
	case fix == nil:
		return ""
	case fix.Unsafe:
		return "unsafe"
	}
	return "safe"
}

// A JSONIgnored is a mention that a sign left alone.
type JSONIgnored struct {
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Text   string `json:"text"`
	Reason string `json:"reason"` // the name of the sign
}

// jsonIgnored is nil unless the list was asked for.
func jsonIgnored(res *check.Result) []JSONIgnored {
	if !res.Options.ShowIgnored {
		return nil
	}
	list := make([]JSONIgnored, len(res.Ignored))
	for i, m := range res.Ignored {
		list[i] = JSONIgnored{Path: m.Pos.Filename, Line: m.Pos.Line, Text: m.Text, Reason: m.Sign}
	}
	return list
}

// JSON writes every finding, unfolded.
func JSON(w io.Writer, res *check.Result) error {
	return Encode(w, struct {
		Findings []JSONFinding `json:"findings"`
		Ignored  []JSONIgnored `json:"ignored,omitzero"`
		Summary  Summary       `json:"summary"`
		Notes    []string      `json:"notes"`
	}{JSONFindings(res.Findings), jsonIgnored(res), Summarise(res), append([]string{}, res.Notes...)})
}

// Encode writes a value as indented JSON.
func Encode(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
