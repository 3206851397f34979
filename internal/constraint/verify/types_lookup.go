package verify

import (
	"cmp"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/constraint/gosource"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// builtin is the package by which Go's documentation knows panic, println and the like.
const builtin = "builtin"

// An inquiry is one try at answering a line from a slice of the code.
type inquiry struct {
	*goCode
	*Result
	program *gosource.Program
	slice   *gosource.Slice
}

// inquire asks a question of each slice in turn, until one leaves no gap. The last answer goes into the result.
func (g *goCode) inquire(r *Result, program *gosource.Program, ask func(*inquiry), tries ...*gosource.Slice) {
	var answer *Result
	for _, slice := range tries {
		answer = &Result{Constraint: r.Constraint}
		answer.explains = r.explains
		ask(&inquiry{goCode: g, Result: answer, program: program, slice: slice})
		if len(answer.Gaps) == 0 {
			break
		}
	}
	r.Violations = append(r.Violations, answer.Violations...)
	r.Problems = append(r.Problems, answer.Problems...)
	r.Futile = cmp.Or(r.Futile, answer.Futile)
	r.Flaws = append(r.Flaws, answer.Flaws...)
	r.Gaps = append(r.Gaps, answer.Gaps...)
	r.NearMisses = append(r.NearMisses, answer.NearMisses...)
}

// programOf returns the code in which a name is looked up. If there is none, it says why in the result.
func (g *goCode) programOf(r *Result, name constraint.Name) *gosource.Program {
	switch {
	case name.Dir != "" && !g.hasSource(name.Dir) && !g.isRequired(name.Package):
		written := strings.TrimSuffix(strings.TrimSuffix(name.Text, "."+name.Member), "."+name.Object)
		g.absentPackage(r, name.Dir, "there is no package "+written+g.nearestPackage(r.Constraint, name, written))
		return nil
	case name.Package == "":
		r.Gaps = append(r.Gaps, outsideModules(name.Dir))
		return nil
	}
	return g.program(r, g.moduleFor(r.Constraint, name))
}

// add puts a name's declaration in the slice, and returns its package.
func (q *inquiry) add(name constraint.Name) *gosource.Package {
	pkg := q.slice.Import(name.Package)
	q.slice.Add(pkg, name.Object)
	return pkg
}

// lookup finds the declaration that a line names. If there is none, it says why in the result, and returns nil.
func (q *inquiry) lookup(name constraint.Name) types.Object {
	pkg := q.add(name)
	if pkg.Err != nil {
		q.unavailable(name, pkg.Err)
		return nil
	}
	obj, choices := types.Universe.Lookup(name.Object), types.Universe.Names()
	if name.Package != builtin {
		obj, choices = q.slice.Check(pkg).Types.Scope().Lookup(name.Object), pkg.Names()
	}
	if obj == nil {
		q.missing(pkg, name, name.Object, choices)
		return nil
	}
	if name.Member == "" {
		return obj
	}
	if _, isType := obj.(*types.TypeName); !isType {
		q.problemf("%s is not a type, so it has no member %s", name.Object, name.Member)
		return nil
	}
	found, _, _ := types.LookupFieldOrMethod(obj.Type(), true, obj.Pkg(), name.Member)
	switch {
	case found != nil:
	case embedsUnknown(obj.Type()):
		q.unsettled(name)
	default:
		q.missing(pkg, name, name.Member, memberNames(obj.Type()))
	}
	return found
}

// unsettled notes that a name's type or value could not be worked out.
func (q *inquiry) unsettled(name constraint.Name) {
	if fault := q.slice.Fault(); fault != nil {
		q.spoilt(name, fault)
	} else {
		q.gapf("%s was not checked, since it rests on C; state it in Go, or use a text line", name)
	}
}

// spoilt notes that a fault in the code keeps a name from being checked.
func (q *inquiry) spoilt(name constraint.Name, fault error) {
	q.gapf("%s was not checked, since %s", name, q.notCompiling(fault))
}

// unavailable explains a package that the go command did not find.
func (q *inquiry) unavailable(name constraint.Name, err error) {
	if name.Dir != "" || q.isRequired(name.Package) {
		q.spoilt(name, err)
	} else if hint, isMisspelt := q.missingFromStandard(name.Package); isMisspelt {
		q.problemf("there is no package %s%s", name.Package, hint)
	} else if q.Constraint.Verb == constraint.Require && !q.toleratesAbsence() {
		q.problemf("no go.mod requires a module with the package %s", name.Package)
	}
	// A ban may name what the project has never depended on.
}

// missing reports a word of a name that a package does not have.
func (q *inquiry) missing(pkg *gosource.Package, name constraint.Name, word string, choices []string) {
	declares := func(f *gosource.File) bool { return f.Declares(word) }
	if q.Constraint.Kind == constraint.Use && slices.ContainsFunc(pkg.Others(), declares) {
		return // the files of that build may use it
	}
	if err := pkg.Unparsed(word); err != nil {
		q.spoilt(name, err)
		return
	}
	problem := name.Text + " does not exist" + didYouMean(word, choices)
	if name.Dir == "" && (name.Package == builtin || q.isStandard(name.Package, false)) {
		q.futilef("%s", problem)
		return
	}
	q.absentName(q.Result, name.Dir, word, problem)
}

// isGoName reports whether a name means something to the Go code of a line's places, and so is about Go alone.
// A name that is only misspelt does too, such as os.Exti. Python's os.system does not, since Go could not export it.
func (v *verifier) isGoName(c *constraint.Constraint, name constraint.Name) bool {
	hasGo := func(place constraint.Place) bool { return slices.ContainsFunc(place.Files(v.snap.Files()), gofiles.Is) }
	switch {
	case !slices.ContainsFunc(c.Places(), hasGo):
		return false
	case name.Package == builtin:
		return true
	case name.Dir != "":
		return v.hasSource(name.Dir)
	case !token.IsExported(name.Object):
		return false
	}
	if first, _, isPath := strings.Cut(name.Package, "/"); isPath && strings.Contains(first, ".") {
		return true // github.com/lib/pq
	}
	_, missing := v.missingFromStandard(name.Package)
	return v.isRequired(name.Package) || (!missing && !strings.Contains(name.Package, "."))
}

func (v *verifier) hasSource(dir string) bool {
	isOwn := func(file string) bool { return gofiles.Is(file) && path.Dir(file) == dir && v.isPresent(file) }
	return slices.ContainsFunc(tree.Below(v.snap.Files(), dir), isOwn)
}

func (v *verifier) nearestPackage(c *constraint.Constraint, name constraint.Name, written string) string {
	var choices []string
	for dir, files := range tree.ByFolder(v.snap.Files()) {
		if dir != name.Dir && slices.ContainsFunc(files, gofiles.Is) {
			choices = append(choices, "./"+tree.Relative(c.Record.Log.Root, dir), v.set.Modules().ImportPath(dir))
		}
	}
	return didYouMean(written, choices)
}

func isInvalid(t types.Type) bool { return t == nil || t.Underlying() == types.Typ[types.Invalid] }

// embedsUnknown reports whether a type may have members that could not be found.
func embedsUnknown(t types.Type) bool {
	seen := map[types.Type]bool{}
	for queue := []types.Type{t}; len(queue) > 0; queue = queue[1:] {
		t := dereference(queue[0])
		if isInvalid(t) {
			return true
		}
		declared := t
		if named, ok := types.Unalias(t).(*types.Named); ok {
			declared = named.Origin() // instances may go on for ever
		}
		if seen[declared] {
			continue
		}
		seen[declared] = true
		switch t := t.Underlying().(type) {
		case *types.Interface:
			queue = slices.AppendSeq(queue, t.EmbeddedTypes())
		case *types.Struct:
			for field := range t.Fields() {
				if field.Embedded() {
					queue = append(queue, field.Type())
				}
			}
		}
	}
	return false
}

func memberNames(t types.Type) []string {
	var names []string
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			names = append(names, method.Obj().Name())
		}
	}
	if fields, ok := t.Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			names = append(names, field.Name())
		}
	}
	return names
}
