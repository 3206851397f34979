package propose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/propose/claim"
	"github.com/adrvet/adrvet/records"
)

// governed proposes the code that a record's decision names, unless the record says already what it governs.
func (c *code) governed(r *records.Record, sentences []*claim.Sentence) []rule {
	const most = 4 // a record that names more is a survey, and is not about them
	governs := func(line *constraint.Constraint) bool { return line.Verb == constraint.Governs }
	if slices.ContainsFunc(c.snap.Constraints().Of(r), governs) || constraint.FieldPlaces(r) != nil {
		return nil
	}
	var places []string
	var first *claim.Sentence
	for _, s := range sentences {
		if s.Weight < claim.Decided {
			continue
		}
		for _, text := range s.Homes() {
			if place := c.pathNamed(text); place != "" {
				places, first = append(places, place), cmp.Or(first, s)
			}
		}
	}
	if places = outermost(places); len(places) == 0 || len(places) > most {
		return nil
	}
	return []rule{{from: first, verb: constraint.Governs, things: quoted(places)}}
}

// pathNamed returns the source file or folder that a span of code is the path of, or "".
// A folder that holds much of the project says nothing of what a record is about.
func (c *code) pathNamed(text string) string {
	if !strings.Contains(text, "/") && !isSource(text) {
		return ""
	}
	found := c.candidates(claim.Name{Text: text, Quoted: true})
	if len(found) != 1 || isGlobLike(found[0]) || !c.folders().has[found[0]] {
		return ""
	}
	const largestShare = 5
	if below := len(tree.Below(c.files, found[0])); below > 10 && below*largestShare > len(c.files) {
		return ""
	}
	return found[0]
}
