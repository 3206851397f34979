package verify

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/needles"
	"github.com/adrvet/adrvet/internal/base/progress"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/constraint/gosource"
	"github.com/adrvet/adrvet/internal/constraint/reach"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// A Package is a Go package whose types a driver has already found.
type Package struct {
	Dir   string // from the root
	Fset  *token.FileSet
	Files []*ast.File
	Types *types.Package
	Info  *types.Info
	Reach reach.Imports // from a Go driver's Facts
}

// A goCode is the repository's Go modules, which are read as far as the lines lead.
type goCode struct {
	*verifier
	programs map[string]opened    // by module
	given    map[string]*ast.File // the files of the pass's own package, by their paths from the root
	words    *needles.Set         // the last of each name in the use lines
}

type opened struct {
	program *gosource.Program
	err     error
}

func (v *verifier) newGoCode() *goCode {
	g := &goCode{verifier: v, programs: map[string]opened{}, given: map[string]*ast.File{}}
	if v.Package != nil {
		for _, file := range v.Package.Files {
			// This leaves out cgo's copies, whose positions are not the source's.
			g.given[v.position(v.Package.Fset, file.Package).Filename] = file
		}
	}
	return g
}

const readingTypes = "reading Go's types"

// checkTypes judges the lines that are about one Go declaration.
func (v *verifier) checkTypes(results []*Result) {
	defer progress.Begin(v.ctx, readingTypes)()
	g := v.goCode()
	for _, r := range results {
		if v.ctx.Err() != nil {
			return
		}
		switch r.Constraint.Kind {
		case constraint.Value:
			g.checkDeclaration(r, (*inquiry).checkValue)
		case constraint.Members:
			g.checkDeclaration(r, (*inquiry).checkMembers)
		case constraint.Implements:
			g.checkDeclaration(r, (*inquiry).checkImplements)
		}
	}
}

// program returns a module's code. If the go command cannot work there, it says so in the result, and returns nil.
func (g *goCode) program(r *Result, module string) *gosource.Program {
	o, known := g.programs[module]
	if !known {
		o.program, o.err = gosource.Open(g.ctx, g.snap, module)
		g.programs[module] = o
	}
	if o.err != nil {
		r.Gaps = append(r.Gaps, notLoaded(module, o.err))
	}
	return o.program
}

// moduleFor returns the module from which a name is looked up, or "".
func (v *verifier) moduleFor(c *constraint.Constraint, name constraint.Name) string {
	modules := v.set.Modules()
	dirs := []string{name.Dir}
	if c.Kind == constraint.Implements { // two types can be compared only within one module's build
		dirs = []string{c.Names[0].Dir, c.Names[1].Dir}
	}
	for _, place := range c.Places() {
		dirs = append(dirs, place.Base)
	}
	for _, dir := range dirs {
		if dir != "" && modules.Holding(dir) != "" {
			return modules.Holding(dir)
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(modules)) {
		if name.Dir == "" && tree.Within(dir, c.Record.Log.Root) && !tree.FolderRole(dir).Has(tree.Fixture) {
			return dir
		}
	}
	return ""
}

// position returns a position from the root. It is not valid if the file is not the repository's own.
func (v *verifier) position(fset *token.FileSet, pos token.Pos) token.Position {
	position := fset.PositionFor(pos, false)
	position.Filename = tree.Relative(v.snap.Root, position.Filename)
	if !v.snap.Source().Has(position.Filename) {
		return token.Position{}
	}
	return position
}

// holdsGo reports whether a folder has a Go file, or is a module.
func (v *verifier) holdsGo(dir string) bool {
	isOwn := func(file string) bool { return gofiles.Is(file) && path.Dir(file) == dir }
	_, isModule := v.set.Modules()[dir]
	return isModule || slices.ContainsFunc(tree.Below(v.snap.Files(), dir), isOwn)
}

// notCompiling ends the message of a gap with a fault in the code, and its remedy.
func (v *verifier) notCompiling(fault error) string {
	said := strings.ReplaceAll(fault.Error(), v.snap.Root+string(filepath.Separator), "")
	said, _, _ = strings.Cut(said, "\n")
	if strings.Contains(said, "; ") { // it has a remedy of its own
		return "the code does not compile: " + said
	}
	return "the code does not compile: " + said + "; mend that, or generate or download what is missing"
}

func notLoaded(module string, err error) string {
	return fmt.Sprintf("the constraints that need types were not checked for %s: %v", path.Join(module, "go.mod"), err)
}

func outsideModules(dir string) string {
	const format = "the constraints that need types were not checked in %s, which has no go.mod at or above it; " +
		"run go mod init, or except it"
	return fmt.Sprintf(format, dir)
}
