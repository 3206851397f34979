package verify

// This file judges "use" lines. A name that Go's code could mean is left to types_use.go, which knows types.

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/constraint/usage"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/imports/find"
)

func (v *verifier) checkUses(results []*Result) {
	var probes []*probe
	v.goCode().words = wordsOf(results)
	inGo := map[*Result][]sighting{}
	for _, r := range results {
		c := r.Constraint
		isGoAlone := true
		for thing, chain := range c.Chains {
			name, isGo := v.goNameOf(c, chain)
			isGoAlone = isGoAlone && isGo
			switch {
			case isGo && v.noTypes:
				r.Skipped = true
			case isGo && v.ctx.Err() == nil:
				inGo[r] = append(inGo[r], v.goCode().checkUse(r, thing, name)...)
			case v.validateChain(r, chain) && !v.onlyLine(c):
				probes = append(probes, v.probeForUse(r, thing))
			}
		}
		if !isGoAlone || !r.explains {
			continue
		}
		for _, file := range v.filesOf(c) {
			if !gofiles.Is(file) {
				r.leaveOut(file, "in a language that the line is not about")
			}
		}
	}
	elsewhere := v.probeSources(probes)
	for _, r := range results {
		v.judge(r, append(inGo[r], elsewhere[r]...), describe("uses", r.Constraint.Chains))
	}
}

// goNameOf returns a chain as a name of Go's, if that is all that it can be in a line's places.
func (v *verifier) goNameOf(c *constraint.Constraint, chain constraint.Chain) (constraint.Name, bool) {
	i := slices.IndexFunc(c.Names, func(name constraint.Name) bool { return name.Text == chain.Text })
	if i < 0 {
		return constraint.Name{}, false
	}
	return c.Names[i], chain.Words == nil || v.isAllGo(c) || v.isGoName(c, c.Names[i])
}

// validateChain reports whether the code of a line's places could use a name.
func (v *verifier) validateChain(r *Result, chain constraint.Chain) bool {
	if v.isAllGo(r.Constraint) {
		r.problemf("%s is not a name such as os.Exit, builtin.panic or ./store.Disk.Close", chain)
		return false
	}
	chain = v.withExtension(chain)
	isHome := homeOf(chain)
	if v.OwnsLogs && chain.From.Local && !slices.ContainsFunc(v.snap.Files(), isHome) {
		v.absentThing(r, chain.From.Path, isHome, "there is no file or folder "+chain.From.Text)
	}
	return true
}

// withExtension reads ./db.ts.connect and ./db.server.connect as names in the files that they spell.
func (v *verifier) withExtension(chain constraint.Chain) constraint.Chain {
	for chain.From.Local && len(chain.Words) > 1 {
		longer := chain.From.Path + "." + chain.Words[0]
		files := v.snap.Files()
		i, _ := slices.BinarySearch(files, longer)
		if i == len(files) || (files[i] != longer && !strings.HasPrefix(files[i], longer+".")) {
			break
		}
		chain.From.Path, chain.Words = longer, chain.Words[1:]
	}
	return chain
}

// homeOf returns the test for a path at which a chain starts. A file needs no extension.
func homeOf(chain constraint.Chain) func(file string) bool {
	return func(file string) bool {
		isIt := find.FamilyOf(file) != "" && strings.TrimSuffix(file, path.Ext(file)) == chain.From.Path
		return isIt || tree.Within(file, chain.From.Path)
	}
}

func (v *verifier) probeForUse(r *Result, thing int) *probe {
	c := r.Constraint
	chain := v.withExtension(c.Chains[thing])
	name := usage.NewName(chain, homeOf(chain))
	find := func(f *sourceFile) []sighting {
		what := "this uses " + chain.Text
		spans := f.usage().Uses(name)
		if spans == nil && c.Bans() {
			what, spans = "this imports "+chain.Text, f.usage().Imports(name)
		}
		if spans == nil && r.explains {
			f.noteLookalike(r, chain, name)
		}
		var found []sighting
		for _, span := range spans {
			found = append(found, sighting{thing: thing, pos: f.Pos(span.Start), end: f.Pos(span.End), what: what})
		}
		slices.SortFunc(found, func(a, b sighting) int { return cmp.Compare(a.pos.Offset, b.pos.Offset) })
		return slices.CompactFunc(found, func(a, b sighting) bool { return a.pos == b.pos })
	}
	mayFind := func(f *sourceFile) bool { return strings.Contains(f.Text, name.Word()) }
	return &probe{Result: r, needs: regexp.MustCompile(regexp.QuoteMeta(name.Word())), mayFind: mayFind, find: find}
}

// noteLookalike notes what a reader might take for a use, in a file that has none.
func (f *sourceFile) noteLookalike(r *Result, chain constraint.Chain, name usage.Name) {
	if span, ok := f.usage().Resembling(name); ok {
		written := strings.Join(strings.Fields(f.Text[span.Start:span.End]), "")
		r.nearMiss(f.Pos(span.Start), "this has "+written+"; write "+name.Word()+" alone for any member of that name")
		return
	}
	f.noteSpelling(r, chain.Text)
}

// noteSpelling notes where a file has a name only as text, in a comment or a string.
func (f *sourceFile) noteSpelling(r *Result, name string) {
	var offsets []int
	scan.Occurrences(f.Text, name, func(offset int) {
		if !scan.IsWord(f.Text, offset-1) && !scan.IsWord(f.Text, offset+len(name)) {
			offsets = append(offsets, offset)
		}
	})
	f.noteInert(r, offsets, name, true)
}
