package report

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/baseline"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/rule/finding"
)

// A gitlabIssue is one entry of a Code Quality report.
type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

var gitlabSeverities = map[finding.Severity]string{finding.Error: "major", finding.Warning: "minor"}

// GitLab writes a Code Quality report, which has no place for the notes.
func GitLab(w io.Writer, res *check.Result) error {
	issues := make([]gitlabIssue, len(res.Findings))
	seen := map[string]int{}
	mayHoldSecret := secretLines(res.Findings)
	for i, f := range res.Findings {
		if mayHoldSecret[lineOf(f)] {
			f.Line = "" // a short secret could be guessed from its digest
		}
		identity := identityOf(f)
		seen[identity]++ // GitLab shows only one of the issues that share a fingerprint
		sum := sha256.Sum256(fmt.Append(nil, identity, seen[identity]))

		issues[i] = gitlabIssue{
			Description: printable.Text(f.Message),
			CheckName:   f.Rule,
			Fingerprint: hex.EncodeToString(sum[:16]),
			Severity:    gitlabSeverities[f.Severity],
		}
		issues[i].Location.Path = f.Pos.Filename
		issues[i].Location.Lines.Begin = max(f.Pos.Line, 1)
	}
	return Encode(w, issues)
}

type fileLine struct {
	path   string
	number int
}

func lineOf(f finding.Finding) fileLine { return fileLine{path: f.Pos.Filename, number: f.Pos.Line} }

// secretLines returns the lines that some finding quotes only in private.
func secretLines(findings []finding.Finding) map[fileLine]bool {
	lines := map[fileLine]bool{}
	for _, f := range findings {
		if f.Private != "" {
			lines[lineOf(f)] = true
		}
	}
	return lines
}

// identityOf leaves out a finding's position, wording and level, so that it outlasts edits around it.
// It takes in the line's text, so that a new finding does not pass for an old one with the same subject.
func identityOf(f finding.Finding) string {
	key := baseline.KeyOf(f)
	line := printable.OneLine(f.Line)
	return fmt.Sprintf("%q", []string{key.Path, key.Rule, key.Subject, key.Change, line})
}
