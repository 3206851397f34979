package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records"
)

// A Cause is one way in which a record binds a file.
type Cause string

// The causes, strongest first.
const (
	Cited       Cause = "cited"      // the file cites it
	Governs     Cause = "governs"    // it says that it governs the file
	Constrained Cause = "constraint" // it has a constraint that applies to the file
	Package     Cause = "package"    // the package's doc comment cites it, or a README or agent instructions above
	Named       Cause = "named"      // it names the file or its folder
	Everywhere  Cause = "everywhere" // it constrains every capability
)

func (c Cause) rank() int {
	return slices.Index([]Cause{Cited, Governs, Constrained, Package, Named, Everywhere}, c)
}

// A Tie is one piece of evidence that a record binds a file.
type Tie struct {
	Cause  Cause  `json:"because"`
	Path   string `json:"path"` // where the evidence stands: in the code, or in the record
	Line   int    `json:"line"`
	Text   string `json:"text"`                      // the id, the place, the constraint or the name, as written there
	Reason string `json:"reason,omitempty"`          // the comment on a constraint
	Wide   bool   `json:"repository_wide,omitempty"` // a constraint on all that the log governs

	// Record may be stale, if the tie is a citation. Its successors then take its place.
	Record *records.Record `json:"-"`
}

// rank puts a line for the whole repository after all that is about the file.
func (t Tie) rank() int {
	if t.Wide {
		return Everywhere.rank() + 1
	}
	return t.Cause.rank()
}

// quoted returns what the record says: "forbid use os.Exit  # callers must clean up".
func (t Tie) quoted() string {
	if t.Reason == "" {
		return t.Text
	}
	return t.Text + "  # " + t.Reason
}

// addTie keeps the ties and their causes strongest first, with no repeats.
func (r *Reason) addTie(tie Tie) {
	if tie.Record != r.record && !slices.Contains(r.Via, tie.Record.ID) {
		r.Via = append(r.Via, tie.Record.ID)
	}
	if !slices.Contains(r.Because, tie.Cause) {
		r.Because = append(r.Because, tie.Cause)
		slices.SortFunc(r.Because, func(a, b Cause) int { return a.rank() - b.rank() })
	}
	// Citations have a list of their own.
	if tie.Cause != Cited && !slices.Contains(r.Ties, tie) {
		at := len(r.Ties)
		for at > 0 && r.Ties[at-1].rank() > tie.rank() {
			at--
		}
		r.Ties = slices.Insert(r.Ties, at, tie)
	}
}

// rank is that of the record's strongest evidence.
func (r *Reason) rank() int {
	if len(r.Citations) > 0 {
		return Cited.rank()
	}
	return r.Ties[0].rank()
}

// IsWide reports whether the record binds only by lines for the whole repository.
func (r *Reason) IsWide() bool { return len(r.Citations) == 0 && r.Ties[0].Wide }

// WideLines counts the record's lines for the whole repository.
func (r *Reason) WideLines() int {
	return len(slices.DeleteFunc(slices.Clone(r.Ties), func(tie Tie) bool { return !tie.Wide }))
}

// MostWideLines is how many lines for the whole repository are shown. More are folded into a count.
const MostWideLines = 3

// CountWide words a count of lines for the whole repository.
func CountWide(lines, records int) string {
	return fmt.Sprintf("%s for the whole repository, in %s",
		suggest.Count(lines, "constraint"), suggest.Count(records, "record"))
}

// tiesOf returns the ties of one cause.
func (r *Reason) tiesOf(cause Cause) []Tie {
	return slices.DeleteFunc(slices.Clone(r.Ties), func(tie Tie) bool { return tie.Cause != cause })
}

// Sentence says why the record binds, on one line: "api/auth.go:12 cites it, and it governs api."
// Its paths start at the root. It quotes the record, so escape it for the output that it goes to.
func (r *Reason) Sentence() string {
	var clauses []string
	for _, cause := range r.Because {
		clauses = append(clauses, r.clause(cause))
	}
	sentence := strings.Join(clauses, ", and ") + "."
	if rest, ok := strings.CutPrefix(sentence, "it "); ok {
		sentence = "It " + rest
	}
	return printable.OneLine(sentence)
}

func (r *Reason) clause(cause Cause) string {
	ties := r.tiesOf(cause)
	var texts []string
	for _, tie := range ties {
		texts = append(texts, tie.Text)
	}
	switch cause {
	case Cited:
		return r.citedClause(r.Citations[0].Path, r.Citations[0].Line)
	case Package:
		return r.citedClause(ties[0].Path, ties[0].Line)
	case Governs:
		return "it governs " + suggest.Join(texts, "and")
	case Constrained:
		return "it says `" + strings.Join(texts, "` and `") + "`"
	case Named:
		return "it names " + texts[0]
	}
	return "it constrains every capability"
}

func (r *Reason) citedClause(path string, line int) string {
	if len(r.Via) > 0 {
		return fmt.Sprintf("%s:%d cites it or what it replaces (%s)", path, line, strings.Join(r.Via, ", "))
	}
	return fmt.Sprintf("%s:%d cites it", path, line)
}

// causeRows returns a page's rows for one cause.
func (r *Reason) causeRows(p *Page, cause Cause) [][]string {
	const most = 5
	if cause == Cited {
		return labelledRows("cited at", r.citingFiles(p, most))
	}
	var lines []string
	for _, tie := range r.tiesOf(cause) {
		switch cause {
		case Package:
			lines = append(lines, fmt.Sprintf("cited at %s:%d", p.path(tie.Path), tie.Line))
		case Everywhere:
			lines = append(lines, "it constrains every capability")
		default:
			lines = append(lines, tie.quoted())
		}
	}
	if more := len(lines) - most; more > 0 && cause != Constrained {
		lines = append(lines[:most], fmt.Sprintf("and %d more", more))
	}
	label := string(cause)
	if cause == Named {
		label = "names"
	}
	return labelledRows(label, lines)
}
