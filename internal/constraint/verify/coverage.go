package verify

// This file says what a line looked at, so that one that works can be told from one that can never fire.

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/constraint"
)

// Coverage is what a line looked at. It is filled in only under [Options.Explain].
//
// A file in the line's places counts as examined if the line applies to it. So a kind of line need only call
// leaveOut for a file that it skips all the same, and nearMiss for what almost counted.
type Coverage struct {
	Examined   int        // files
	LeftOut    []Omission // by reason
	NearMisses []NearMiss // by position

	explains bool
	mu       sync.Mutex
	skipped  map[string]constraint.Exemption // by file
}

// An Omission is the files in a line's places that it leaves out for one reason.
type Omission struct {
	Why   constraint.Exemption
	Files []string // sorted
}

// A NearMiss is something that a reader might expect to change a line's verdict, and that does not.
type NearMiss struct {
	Pos  token.Position // not valid if it is about the whole line
	What string
}

// leaveOut notes that a file to which the line applies was not examined. It is safe for concurrent use.
func (c *Coverage) leaveOut(file string, why constraint.Exemption) {
	if !c.explains {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.skipped == nil {
		c.skipped = map[string]constraint.Exemption{}
	}
	c.skipped[file] = why
}

// nearMiss notes what almost counted, such as a match in a comment. It is safe for concurrent use.
func (c *Coverage) nearMiss(pos token.Position, what string) {
	if !c.explains {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.NearMisses = append(c.NearMisses, NearMiss{Pos: pos, What: what})
}

// account sorts the files of a line's places into those that it examined and those that it left out.
func (v *verifier) account(r *Result) {
	c := r.Constraint
	omitted := map[constraint.Exemption][]string{}
	for _, file := range v.filesAround(c) {
		switch why := cmp.Or(c.Exempts(v.path(c, file)), r.skipped[file]); {
		case !c.Reads(file) && why == "":
			omitted[constraint.Foreign] = append(omitted[constraint.Foreign], file)
		case !c.Reads(file):
		case why != "":
			omitted[why] = append(omitted[why], file)
		default:
			r.Examined++
		}
	}
	for _, why := range slices.Sorted(maps.Keys(omitted)) {
		r.LeftOut = append(r.LeftOut, Omission{Why: why, Files: omitted[why]})
	}
	slices.SortFunc(r.NearMisses, func(a, b NearMiss) int {
		return cmp.Or(comparePositions(a.Pos, b.Pos), strings.Compare(a.What, b.What))
	})
	r.NearMisses = slices.Compact(r.NearMisses)
}

// filesAround returns the files of a line's places that are of the sort that it reads or overlooks, sorted.
func (v *verifier) filesAround(c *constraint.Constraint) []string {
	var files []string
	for _, place := range c.Places() {
		for _, file := range place.Files(v.snap.Files()) {
			if (c.Reads(file) || c.Overlooks(file)) && (!c.IsDeclaration() || c.Applies(v.path(c, file))) {
				files = append(files, file)
			}
		}
	}
	return sorted(files)
}

// noteUneven notes the folders of a glob that lack what a line requires. The glob is one place, so one folder that
// has it is enough.
func (v *verifier) noteUneven(r *Result, place constraint.Place, thing string, holders []string) {
	c := r.Constraint
	if !r.explains || c.Each {
		return
	}
	holds := map[string]bool{}
	for _, file := range place.Files(v.snap.Files()) {
		if match, _ := place.Match(file); c.Reads(file) && c.Exempts(v.path(c, file)) == "" {
			holds[match] = false
		}
	}
	for _, file := range holders {
		match, _ := place.Match(file)
		holds[match] = true
	}
	var lacking []string
	for _, match := range slices.Sorted(maps.Keys(holds)) {
		if !holds[match] {
			lacking = append(lacking, match)
		}
	}
	if len(lacking) > 0 {
		const format = `%s holds in %d of the %s that %s matches, and not in %s; to require it of all, write "in each %[4]s"`
		paths := suggest.Count(len(holds), "path")
		r.nearMiss(token.Position{}, fmt.Sprintf(format, thing, len(holds)-len(lacking), paths, place, listOf(lacking)))
	}
}
