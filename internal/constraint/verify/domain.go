package verify

// This file lets the lines that apply to the same files share the work on them. Without it, a thousand
// lines for the whole repository would each go through every file.

import (
	"fmt"
	"slices"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/records"
)

// A domain is what is known of the files that some lines apply to.
type domain struct {
	files   lazy.Value[[]string]
	samples lazy.Value[[]string]
	imports lazy.Value[*importIndex]
	goText  lazy.Value[*goText]
}

// A domainKey is all of a line that decides which files it applies to. A file line also depends on what it names.
type domainKey struct {
	log        *records.Log
	verb       constraint.Verb
	kind       constraint.Kind
	in, except string

	each, withTests, withoutDev, needsTypes bool
}

func (v *verifier) domainOf(c *constraint.Constraint) *domain {
	key := domainKey{
		log:        c.Record.Log,
		verb:       c.Verb,
		kind:       c.Kind,
		in:         fmt.Sprintf("%q", c.In),
		except:     fmt.Sprintf("%q", c.Except),
		each:       c.Each,
		withTests:  c.WithTests,
		withoutDev: c.WithoutDev,
		needsTypes: c.NeedsTypes(),
	}
	return v.domains.Get(key, func() *domain { return &domain{} })
}

// filesOf returns the files that are checked against a line, sorted. The caller must not alter the list.
func (v *verifier) filesOf(c *constraint.Constraint) []string {
	return v.domainOf(c).files.Get(func() []string {
		leftToOthers := c.Verb == constraint.Forbid && c.NeedsTypes() && v.Elsewhere != nil
		var files []string
		for _, place := range c.Places() {
			for _, file := range place.Files(v.candidates(c)) {
				if c.Reads(file) && c.AppliesIn(place, v.path(c, file)) && (!leftToOthers || !v.Elsewhere(file)) {
					files = append(files, file)
				}
			}
		}
		return sorted(files)
	})
}

// sorted puts a list in order, without repeats.
func sorted(files []string) []string {
	slices.Sort(files)
	return slices.Compact(files)
}
