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
}

// Summarise counts a result.
func Summarise(res *check.Result) Summary {
	s := Summary{Errors: finding.Count(res.Findings, finding.Error), Warnings: finding.Count(res.Findings, finding.Warning), Baselined: res.Baselined}
	for r := range res.Repo.Records() {
		if s.Records++; r.Contract() == contract.V0 {
			s.V0++
		}
	}
	for _, f := range res.Files {
		s.Citations += len(f.Citations)
	}
	return s
}

type jsonFinding struct {
	Rule     string           `json:"rule"`
	Severity finding.Severity `json:"severity"`
	Path     string           `json:"path"`
	Line     int              `json:"line"`
	Column   int              `json:"column"`
	Message  string           `json:"message"`
	Subject  string           `json:"subject,omitempty"`
	Fix      string           `json:"fix,omitempty"` // "safe" or "unsafe"
}

// JSON writes every finding, unfolded.
func JSON(w io.Writer, res *check.Result) error {
	findings := make([]jsonFinding, len(res.Findings))
	for i, f := range res.Findings {
		findings[i] = jsonFinding{f.Rule, f.Severity, f.Pos.Filename, f.Pos.Line, f.Pos.Column, f.Message, f.Subject, ""}
		if f.Fix != nil && f.Fix.Unsafe {
			findings[i].Fix = "unsafe"
		} else if f.Fix != nil {
			findings[i].Fix = "safe"
		}
	}
	return Encode(w, struct {
		Findings []jsonFinding `json:"findings"`
		Summary  Summary       `json:"summary"`
		Notes    []string      `json:"notes"`
	}{findings, Summarise(res), append([]string{}, res.Notes...)})
}

// Encode writes a value as indented JSON.
func Encode(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
