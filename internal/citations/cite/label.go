package cite

// This file finds the links whose label and target name different records.

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A WrongLabel is a link such as [ADR-3](0004-queue.md).
type WrongLabel struct {
	source.Span                 // of the id in the label
	Target      *records.Record // where the link leads
}

// labelID matches the id that opens a label: "ADR-3", "**DR 3**" or "0003", but not the "3" of "3 retries".
var labelID = lazy.Regexp("^[*_`]*([A-Z]?DR[- #]*\\d+|0\\d\\d+)(?:[^\\w'’]|$)")

// noteLabel compares the label of a link, if the path is the target of one, with the record that it leads to.
func (f *File) noteLabel(p scan.Path, target *records.Record) {
	label, ok := f.LabelOf(p)
	text := f.Text[label.Start:label.End]
	if !ok || target.Number == "" || target.Shared || hasNumber(text, target.Family()) {
		return
	}
	if id := labelID().FindStringSubmatchIndex(text); id != nil {
		span := source.Span{Start: label.Start + id[2], End: label.Start + id[3]}
		f.WrongLabels = append(f.WrongLabels, WrongLabel{Span: span, Target: target})
	}
}

// hasNumber reports whether a number stands anywhere in a label, as 4 does in "ADR-3, as amended by ADR-4".
func hasNumber(label string, number int) bool {
	runs := strings.FieldsFunc(label, func(r rune) bool { return r < '0' || r > '9' })
	return slices.ContainsFunc(runs, func(digits string) bool {
		return records.Ref{Number: records.Number(digits)}.Family() == number
	})
}
