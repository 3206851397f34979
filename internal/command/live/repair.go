package live

import (
	"fmt"
	"slices"

	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule/finding"
)

// A Repair is one way to be rid of a finding.
type Repair struct {
	finding.Fix
	Of finding.Finding
}

// Repairs returns the fixes of the findings that touch some lines, and then their waivers.
func (b *Buffer) Repairs(firstLine, lastLine int) []Repair {
	text := scan.New(b.Text)
	var fixes, waivers []Repair
	for _, f := range b.Findings() {
		if f.End.Line < firstLine || lastLine < f.Pos.Line {
			continue
		}
		if f.Fix != nil {
			fixes = append(fixes, Repair{Fix: *f.Fix, Of: f})
		}
		isOffered := func(r Repair) bool { return r.Of.Rule == f.Rule && r.Of.Pos.Line == f.Pos.Line }
		if f.Rule == "waiver" || slices.ContainsFunc(waivers, isOffered) {
			continue
		}
		if edit, ok := text.Waive(f.Rule, f.Pos.Line); ok {
			waivers = append(waivers, Repair{Of: f, Fix: finding.Fix{
				Message: fmt.Sprintf("Waive %s here", f.Rule),
				Unsafe:  true, // so that no editor applies it unasked
				File:    b.Text,
				Edits:   []source.Edit{edit},
			}})
		}
	}
	return append(fixes, waivers...)
}
