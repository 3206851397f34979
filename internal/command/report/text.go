package report

import (
	"cmp"
	"fmt"
	"go/token"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/rule/finding"
)

// A Text writes findings for a person.
type Text struct {
	Root, Dir string // paths are shown from Dir
	Colour    bool
	Source    bool // show each finding's line
	Verbose   bool // fold nothing
}

// Write writes the errors, then the warnings, the notes and the summary.
func (t Text) Write(w io.Writer, res *check.Result) error {
	var out strings.Builder
	folded := t.findings(&out, res.Findings)
	if len(res.Findings) > 0 {
		out.WriteByte('\n')
	}
	if res.Options.ShowIgnored {
		t.ignored(&out, res.Ignored)
	}
	for _, note := range res.Notes {
		fmt.Fprintf(&out, "%s %s\n", t.paint(dim, "note:"), printable.Text(note))
	}
	out.WriteString(summaryLine(res, folded) + "\n")
	_, err := io.WriteString(w, out.String())
	return err
}

func (t Text) ignored(out *strings.Builder, mentions []cite.Ignored) {
	for _, m := range mentions {
		fmt.Fprintln(out, t.paint(bold, t.place(m.Pos)+":"), "ignored:", printable.Text(m.Text), t.paint(dim, "("+m.Sign+")"))
	}
	if len(mentions) > 0 {
		out.WriteByte('\n')
	}
}

// List writes findings and nothing else.
func (t Text) List(w io.Writer, findings []finding.Finding) error {
	var out strings.Builder
	t.findings(&out, findings)
	_, err := io.WriteString(w, out.String())
	return err
}

func summaryLine(res *check.Result, folded int) string {
	s := Summarise(res)
	line := fmt.Sprintf("%s (%d v0), %s: %s, %s", suggest.Count(s.Records, "record"), s.V0,
		suggest.Count(s.Citations, "citation"), suggest.Count(s.Errors, "error"), suggest.Count(s.Warnings, "warning"))
	if s.Upstream > 0 {
		line += fmt.Sprintf("; %d of the records upstream", s.Upstream)
	}
	if s.Baselined > 0 {
		line += fmt.Sprintf("; %d more in the baseline", s.Baselined)
	}
	if s.Older > 0 {
		line += fmt.Sprintf("; %d more in the base", s.Older)
	}
	if res.Options.ShowIgnored {
		line += fmt.Sprintf("; %d ignored", len(res.Ignored))
	}
	if folded > 0 {
		line += fmt.Sprintf("; --verbose unfolds %d", folded)
	}
	fixable := 0
	for _, f := range res.Findings {
		if f.Fix != nil && !f.Fix.Unsafe {
			fixable++
		}
	}
	if fixable > 0 {
		line += fmt.Sprintf("; --fix repairs %d", fixable)
	}
	return line
}

func (t Text) findings(out *strings.Builder, findings []finding.Finding) (folded int) {
	if t.Verbose {
		findings = slices.Clone(findings)
		slices.SortStableFunc(findings, func(a, b finding.Finding) int { return cmp.Compare(a.Severity, b.Severity) })
		for _, f := range findings {
			t.finding(out, f)
		}
		return 0
	}
	shown := 0
	for _, e := range fold(findings) {
		if e.more != "" {
			out.WriteString(t.paint(dim, "    "+printable.Text(e.more)) + "\n")
		} else {
			t.finding(out, e.Finding)
			shown++
		}
	}
	return len(findings) - shown
}

// place returns "path:line:column" as seen from Dir.
func (t Text) place(pos token.Position) string {
	name := filepath.FromSlash(tree.SeenFrom(t.Dir, t.Root, pos.Filename))
	if strings.HasPrefix(strings.TrimSpace(name), "::") {
		name = "./" + name // or a CI runner would take the line for a command
	}
	return fmt.Sprintf("%s:%d:%d", printable.Text(name), pos.Line, pos.Column)
}

func (t Text) finding(out *strings.Builder, f finding.Finding) {
	colour := yellow
	if f.Severity == finding.Error {
		colour = red
	}
	fmt.Fprintln(out,
		t.paint(bold, t.place(f.Pos)+":"),
		t.paint(colour, string(f.Severity)+":"),
		printable.Text(cmp.Or(f.Private, f.Message)),
		t.paint(dim, "("+f.Rule+")"))
	if !t.Source {
		return
	}
	if isFence := strings.Trim(f.Line, "-+ \t") == ""; !isFence {
		t.underline(out, f, colour)
	}
	for _, related := range f.Related {
		fmt.Fprintln(out, t.paint(dim, "  = "+t.place(related.Pos)+": "+printable.Text(related.Message)))
	}
}

// underline shows the finding's line, and marks the text at fault.
func (t Text) underline(out *strings.Builder, f finding.Finding, colour string) {
	const reach = 60 // bytes shown on each side of the start
	start := min(f.Pos.Column-1, len(f.Line))
	limit := min(len(f.Line), start+reach)
	end := limit
	if f.End.Line == f.Pos.Line {
		end = min(max(f.End.Column-1, start), limit)
	}
	before := strings.TrimLeft(forTerminal(f.Line[max(0, start-reach):start]), " ")
	fault := forTerminal(f.Line[start:end])
	after := forTerminal(f.Line[end:limit])

	margin := "  " + t.paint(dim, "|") + " "
	marks := strings.Repeat("^", max(1, view.Width(fault)))
	fmt.Fprintln(out, margin+before+fault+after)
	fmt.Fprintln(out, margin+strings.Repeat(" ", view.Width(before))+t.paint(colour, marks))
}

func forTerminal(text string) string {
	return printable.Text(strings.ToValidUTF8(strings.ReplaceAll(text, "\t", " "), ""))
}

const bold, dim, red, yellow = "1", "2", "1;31", "1;33"

func (t Text) paint(style, text string) string {
	if !t.Colour {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}
