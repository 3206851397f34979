package review

// This file words a review, once for every output.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/report"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule/finding"
)

// A Section is one kind of thing that a branch did.
type Section struct {
	Title string
	Rows  []Row

	uncut bool // a terminal shows its rows whole, since a finding ends with what to do
}

// A Row is one line, in parts, so that each output can keep what the repository says from being taken for more.
type Row []part

type part struct {
	text string
	kind kind
}

type kind int

const (
	ownWords kind = iota
	aName         // a path or an id
	aQuote        // a title, a message or the like
)

func words(text string) part { return part{text: text, kind: ownWords} }
func name(text string) part  { return part{text: text, kind: aName} }
func quote(text string) part { return part{text: printable.OneLine(text), kind: aQuote} }

func place(path string, line int) part { return name(fmt.Sprintf("%s:%d", path, line)) }

// A Style writes text that comes from the repository.
type Style struct{ Name, Quote func(string) string }

// In returns the row's line.
func (row Row) In(style Style) string {
	var line strings.Builder
	for _, p := range row {
		switch p.kind {
		case ownWords:
			line.WriteString(p.text)
		case aName:
			line.WriteString(style.Name(p.text))
		case aQuote:
			line.WriteString(style.Quote(p.text))
		}
	}
	return line.String()
}

// Changes returns the sections that tell what the branch did, the worst first. None is empty.
func (r *Review) Changes() []Section {
	return withRows(
		Section{Title: "New errors", Rows: rowsOf(r.findings(finding.Error), FindingRow), uncut: true},
		Section{Title: "Constraints lifted", Rows: rowsOf(r.constraints(Lifted), constraintRow)},
		Section{Title: "Checks dropped", Rows: rowsOf(r.ChecksDropped, droppedCheckRow), uncut: true},
		Section{Title: "Waivers, baseline and settings", Rows: slices.Concat(
			rowsOf(r.Settings, func(file string) Row { return Row{name(file), words(" changed")} }),
			rowsOf(r.Waivers, waiverRow),
			rowsOf(r.Baseline, entryRow),
		)},
		Section{Title: "Records", Rows: rowsOf(r.Records, recordRow)},
		Section{Title: "New warnings", Rows: rowsOf(r.findings(finding.Warning), FindingRow), uncut: true},
		Section{Title: "Citations removed", Rows: rowsOf(r.CitationsRemoved, citationRow)},
		Section{Title: "Constraints added", Rows: rowsOf(r.constraints(Added, Proposed), constraintRow)},
	)
}

// sections returns the changes, and then what a reviewer should know beside them.
func (r *Review) sections(verbose bool) []Section {
	decisions, folded := r.Decisions, []Row(nil)
	if !verbose {
		decisions, folded = foldWide(r.Decisions)
	}
	return append(r.Changes(), withRows(
		Section{Title: "Decisions that bind the changed files", Rows: rowsOf(decisions, decisionRow)},
		Section{Title: "Also in force", Rows: folded},
		Section{Title: "Notes", Rows: rowsOf(r.Notes, func(note string) Row { return Row{quote(note)} })},
	)...)
}

// foldWide counts the decisions that bind only by lines for the whole repository, unless those are few.
func foldWide(all []Decision) (shown []Decision, folded []Row) {
	lines := 0
	for _, d := range all {
		if d.Wide {
			lines += d.wideLines
		} else {
			shown = append(shown, d)
		}
	}
	if lines <= view.MostWideLines {
		return all, nil
	}
	count := view.CountWide(lines, len(all)-len(shown))
	return shown, []Row{{words(count + "; "), name("adrvet review --verbose"), words(" shows them")}}
}

// headline sums the review up: "Since main: 1 new error, 2 records changed."
func (r *Review) headline() Row {
	var counts []string
	count := func(n int, noun, happened string) {
		if n > 0 {
			counts = append(counts, strings.TrimSpace(suggest.Count(n, noun)+" "+happened))
		}
	}
	count(len(r.Errors()), "new error", "")
	count(len(r.constraints(Lifted)), "constraint", "lifted")
	count(len(r.ChecksDropped), "check", "dropped")
	count(len(r.Waivers), "waiver", "added")
	count(len(r.Baseline), "baseline line", "added")
	count(len(r.Settings), "settings file", "changed")
	count(len(r.Records), "record", "changed")
	count(len(r.findings(finding.Warning)), "new warning", "")
	count(len(r.CitationsRemoved), "citation", "removed")
	count(len(r.constraints(Added)), "constraint", "added")
	sum := cmp.Or(strings.Join(counts, ", "), "no new finding, and no change to the decisions") + "."
	if r.ofPins {
		return Row{words("Since the old pin: " + sum)}
	}
	if r.Base.Commit == "" {
		return Row{words("Before the first commit: " + sum)}
	}
	return Row{words("Since "), name(r.Base.Ref), words(": " + sum)}
}

func (r *Review) constraints(changes ...Change) []Constraint {
	isOther := func(c Constraint) bool { return !slices.Contains(changes, c.Change) }
	return slices.DeleteFunc(slices.Clone(r.Constraints), isOther)
}

func withRows(sections ...Section) []Section {
	return slices.DeleteFunc(sections, func(s Section) bool { return len(s.Rows) == 0 })
}

func rowsOf[T any](list []T, row func(T) Row) []Row {
	rows := make([]Row, len(list))
	for i, item := range list {
		rows[i] = row(item)
	}
	return rows
}

// FindingRow words a finding, without its severity.
func FindingRow(f report.JSONFinding) Row {
	return Row{place(f.Path, f.Line), words(": "), quote(f.Message), words(" (" + f.Rule + ")")}
}

func constraintRow(c Constraint) Row {
	verb := ": "
	if c.Change == Proposed {
		verb = " proposes: "
	}
	return Row{name(c.Record), words(verb), quote(c.Text)}
}

func droppedCheckRow(c DroppedCheck) Row {
	row := Row{name(c.Record), words(" is no longer enforced by "), quote(c.Check)}
	if len(c.Now) > 0 {
		row = append(row, words(", but by "), quote(suggest.Join(c.Now, "and")))
	}
	return row
}

func waiverRow(w Waiver) Row {
	row := Row{place(w.Path, w.Line), words(" waives "), name(cmp.Or(strings.Join(w.Rules, ", "), "no rule"))}
	if w.WholeFile {
		row = append(row, words(" in the whole file"))
	}
	if w.Reason == "" {
		return append(row, words(", with no reason"))
	}
	return append(row, words(": "), quote(w.Reason))
}

func entryRow(e BaselineEntry) Row {
	more := " gains " + suggest.Count(e.Count, "finding") + " of "
	row := Row{name(e.Pos.Filename), words(more), name(e.Rule), words(" in "), name(e.Path)}
	if e.Subject == "" {
		return row
	}
	return append(row, words(": "), quote(e.Subject))
}

func recordRow(r Record) Row {
	standing := func(s records.Status) string { return cmp.Or(string(s), "without a status") }
	row := Row{name(r.ID)}
	switch r.Change {
	case Removed:
		row = append(row, words(" was "+standing(r.Was)+", and is deleted"))
	case Status:
		row = append(row, words(" was "+standing(r.Was)+", and is now "+standing(r.Standing)))
		if r.Standing == records.Superseded {
			row = append(row, naming(" by ", r.SupersededBy)...)
		}
	case Added:
		row = append(row, words(" is new and "+standing(r.Standing)))
	default:
		row = append(row, words(" is "+standing(r.Standing)+", and was edited"))
	}
	if r.Standing == records.Proposed {
		row = slices.Concat(row, naming("; it would supersede ", r.Supersedes), naming("; it would amend ", r.Amends))
	} else {
		row = slices.Concat(row, naming("; it supersedes ", r.Supersedes), naming("; it amends ", r.Amends))
	}
	return append(row, words(": "), quote(r.Title))
}

// naming returns some words and the ids that follow them, or nothing if there are no ids.
func naming(lead string, ids []string) Row {
	if len(ids) == 0 {
		return nil
	}
	return Row{words(lead), name(suggest.Join(ids, "and"))}
}

func citationRow(c Citation) Row {
	row := Row{place(c.Path, c.Line), words(" cited "), name(c.ID)}
	if c.Last {
		row = append(row, words(", which nothing cites now"))
	}
	return row
}

func decisionRow(d Decision) Row {
	return Row{name(d.ID), words(" "), quote(strings.TrimSuffix(d.Title, ".")), words(". "), quote(d.Why)}
}
