// Package finding is what a rule reports, under any driver.
package finding

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/records/source"
)

// A Severity says whether a finding fails a run. A rule that is unsure warns (ADR-4).
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A Finding is one thing worth fixing. The file name of each position is a
// slash path from the root of the repository, and columns count bytes from 1.
type Finding struct {
	Rule     string
	Severity Severity
	Pos      token.Position
	End      token.Position // just past the text at fault; by default, the end of the value or line at Pos
	Message  string
	Subject  string    // the record or target that it is about, when many findings may share it
	Related  []Related // other places that explain it
	Line     string    // the text of its first line, filled in once the rule has run
	Fix      *Fix
	Change   string // set if it is about one change since the base; see [Finding.OfChange]
	Breach   string // set if its subject can be at fault in several ways; see [Finding.OfBreach]

	// Private is Message with text quoted from the code, which may be a secret, or else "".
	// Only the text of a check shows it. Whatever may be published takes Message.
	Private string
}

// A Related is another place that explains a finding, such as the status of a cited record.
type Related struct {
	Pos     token.Position
	Message string
}

// A Fix is a change to one file that resolves a finding.
type Fix struct {
	Message string
	Unsafe  bool // it may change what the text means
	File    *source.File
	Edits   []source.Edit
}

// About sets the subject, by which findings are folded in a report and known in a baseline.
func (f *Finding) About(subject string) *Finding {
	f.Subject = subject
	return f
}

// OfChange says that the finding is about one change since the base, which the
// texts tell from any other. A baseline then excuses that change, and no later one.
func (f *Finding) OfChange(texts ...string) *Finding {
	f.Change = digest(texts)
	return f
}

// OfBreach says which of its subject's possible faults the finding is. A baseline then excuses
// that one, and no other. It keeps only a digest of the texts, so they may hold a secret.
func (f *Finding) OfBreach(texts ...string) *Finding {
	f.Breach = digest(texts)
	return f
}

func digest(texts []string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", texts))
	return hex.EncodeToString(sum[:8])
}

// Until sets where the text at fault ends.
func (f *Finding) Until(end token.Position) *Finding {
	f.End = end
	return f
}

// See adds a related position.
func (f *Finding) See(pos token.Position, format string, args ...any) *Finding {
	f.Related = append(f.Related, Related{Pos: pos, Message: fmt.Sprintf(format, args...)})
	return f
}

// Text returns the finding without its position.
func (f Finding) Text() string {
	return string(f.Severity) + ": " + printable.Text(f.Message) + " (" + f.Rule + ")"
}

// Sort orders findings by position.
func Sort(list []Finding) {
	slices.SortFunc(list, func(a, b Finding) int {
		if a.Pos.Filename != b.Pos.Filename {
			return strings.Compare(a.Pos.Filename, b.Pos.Filename)
		}
		return cmp.Or(
			a.Pos.Line-b.Pos.Line,
			a.Pos.Column-b.Pos.Column,
			strings.Compare(a.Rule, b.Rule),
			strings.Compare(a.Message, b.Message),
		)
	})
}

// Count returns how many findings have a severity.
func Count(list []Finding, severity Severity) int {
	n := 0
	for _, f := range list {
		if f.Severity == severity {
			n++
		}
	}
	return n
}
