package draft

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
)

// constraintsHeading is the section in which a new record starts its block of constraints.
const constraintsHeading = "Constraints"

// checkPlaces refuses a place that a block could not hold.
func (d *Draft) checkPlaces() error {
	for _, place := range d.Governs {
		if _, err := constraint.NewPlace(d.Log.Root, place); err != nil {
			return fmt.Errorf("--governs: %w", err)
		}
	}
	return nil
}

// barePlace matches a place that needs no quotes: "cmd/*/main.go", but not "my files".
var barePlace = lazy.Regexp(`^[\pL\pN_./*?@+\[\]-]+$`)

// GovernsLine returns the line with which the record's block starts.
func (d *Draft) GovernsLine() string {
	words := []string{string(constraint.Governs)}
	for _, place := range d.Governs {
		isKeyword := slices.Contains([]string{"in", "except", "with"}, place)
		if isKeyword || !barePlace().MatchString(place) {
			place = strconv.Quote(place)
		}
		words = append(words, place)
	}
	return strings.Join(words, " ")
}

// block returns the block in the markup of the record.
func (d *Draft) block() string { return d.format().Code("adrvet", d.GovernsLine()) + "\n" }

// withBlock adds the block to a record's section of constraints, which it appends at a level if there is none.
func (d *Draft) withBlock(text string, level int) string {
	if len(d.Governs) == 0 {
		return text
	}
	section := d.read(text).Section(constraintsHeading)
	if section == nil || section.Level < level {
		return strings.TrimRight(text, "\n") + "\n\n" + d.format().Heading(level, constraintsHeading) + "\n\n" + d.block()
	}
	withIt := strings.TrimRight(text[:section.End], "\n") + "\n\n" + d.block()
	if rest := text[section.End:]; rest != "" {
		return withIt + "\n" + rest
	}
	return withIt
}

// withTOMLBlock turns a quoted string into one of several lines, which ends with the block.
func (d *Draft) withTOMLBlock(quoted string) string {
	inside := func(quoted string) string { return quoted[1 : len(quoted)-1] }
	lines := []string{`"""`}
	if prose := inside(quoted); prose != "" {
		lines = append(lines, prose, "")
	}
	for line := range strings.Lines(d.block()) {
		lines = append(lines, inside(edit.Quote(strings.TrimSuffix(line, "\n"))))
	}
	return strings.Join(append(lines, `"""`), "\n")
}

// isConstraintsSection reports whether a record has a heading only for the sake of its block.
func isConstraintsSection(r *records.Record, heading string) bool {
	return heading == constraintsHeading && constraint.Parse(r).Count > 0
}
