package verify

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// lookup finds the declaration that a line names. If there is none, it says why in the result, and returns nil.
func (p *program) lookup(r *Result, name constraint.Name) (*Package, types.Object) {
	pkg := p.packageOf(r, name)
	if pkg == nil {
		return nil, nil
	}
	if r.Constraint.IsDeclaration() {
		noteFault(r, pkg)
	}
	obj := pkg.Types.Scope().Lookup(name.Object)
	if obj == nil {
		p.missing(r, pkg, name, name.Object, pkg.Types.Scope().Names())
		return nil, nil
	}
	if name.Member == "" {
		return pkg, obj
	}
	if _, isType := obj.(*types.TypeName); !isType {
		r.problemf("%s is not a type, so it has no member %s", name.Object, name.Member)
		return nil, nil
	}
	found, _, _ := types.LookupFieldOrMethod(obj.Type(), true, pkg.Types, name.Member)
	if found == nil {
		p.missing(r, pkg, name, name.Member, memberNames(obj.Type()))
	}
	return pkg, found
}

func (p *program) packageOf(r *Result, name constraint.Name) *Package {
	c := r.Constraint
	written := strings.TrimSuffix(strings.TrimSuffix(name.Text, "."+name.Member), "."+name.Object)
	module := p.moduleFor(c, name)
	pkg := p.named[moduleImport{module: module, path: name.Package}]
	switch err := p.failed[module]; {
	case pkg != nil && len(pkg.Files) > 0:
		return pkg
	case name.Dir != "" && !p.hasSource(name.Dir) && !p.isRequired(name.Package):
		r.problemf("there is no package %s%s", written, p.nearestPackage(c, name, written))
	case module == "":
		r.Gaps = append(r.Gaps, outsideModules(path.Join(name.Dir, ".")))
	case err != nil:
		r.Gaps = append(r.Gaps, notLoaded(module, err))
	case c.Kind == constraint.Use && pkg != nil && len(pkg.ignored) > 0:
		// Build tags exclude all of the package. Its users are checked as other such files are.
	default:
		p.unavailable(r, name, pkg)
	}
	return nil
}

// unavailable explains a package that the go command did not find.
func (p *program) unavailable(r *Result, name constraint.Name, pkg *Package) {
	isKnown := name.Dir != "" || p.isRequired(name.Package) || (pkg != nil && len(pkg.ignored) > 0)
	hint, isMisspelt := p.missingFromStandard(name.Package)
	switch {
	case isKnown && pkg != nil:
		r.gapf("%s was not looked up, since its package could not be loaded: %s", name, pkg.Fault)
	case isKnown:
		r.gapf("%s was not looked up, since its package could not be loaded", name)
	case isMisspelt:
		r.problemf("there is no package %s%s", name.Package, hint)
	case r.Constraint.Verb == constraint.Require:
		r.problemf("no go.mod requires a module with the package %s", name.Package)
	}
	// A ban may name what the project has never depended on.
}

func (p *program) hasSource(dir string) bool {
	isOwn := func(file string) bool { return gofiles.Is(file) && path.Dir(file) == dir && p.isPresent(file) }
	return slices.ContainsFunc(tree.Below(p.snap.Files(), dir), isOwn)
}

func (p *program) nearestPackage(c *constraint.Constraint, name constraint.Name, written string) string {
	var choices []string
	for dir, files := range tree.ByFolder(p.snap.Files()) {
		if dir != name.Dir && slices.ContainsFunc(files, gofiles.Is) {
			choices = append(choices, "./"+tree.Relative(c.Record.Log.Root, dir), p.set.Modules().ImportPath(dir))
		}
	}
	return didYouMean(written, choices)
}

// missing reports a word of a name that a package does not have, unless it may be where types do not reach.
func (p *program) missing(r *Result, pkg *Package, name constraint.Name, word string, choices []string) {
	folder := filepath.Dir(gofiles.Name(pkg.Fset, pkg.Files[0].Package))
	if name.Dir != "" {
		folder = filepath.Join(p.snap.Root, name.Dir)
	}
	tests := slices.DeleteFunc(gofiles.In(folder), gofiles.IsSource)
	hidden := slices.ContainsFunc(pkg.ignored, func(file string) bool { return declares(file, word) })
	inTest := slices.ContainsFunc(tests, func(file string) bool { return declares(file, word) })
	mayBeLost := pkg.Fault != "" && (word == name.Member || !parses(pkg))

	switch {
	case r.Constraint.Kind == constraint.Use && (hidden || inTest):
	case hidden:
		r.gapf("%s was not checked, since build tags exclude the file that declares it", name)
	case mayBeLost:
		noteFault(r, pkg)
	default:
		r.problemf("%s does not exist%s", name, didYouMean(word, choices))
	}
}

// parses reports whether the parser read every declaration of a package.
func parses(pkg *Package) bool {
	return !slices.ContainsFunc(pkg.Files, func(f *ast.File) bool {
		_, err := parser.ParseFile(token.NewFileSet(), gofiles.Name(pkg.Fset, f.Package), nil, parser.SkipObjectResolution)
		return err != nil
	})
}

// declares reports whether a file declares a name, outside any function.
func declares(file, name string) bool {
	syntax, _ := parser.ParseFile(token.NewFileSet(), file, nil, parser.SkipObjectResolution) // part of it will do
	if syntax == nil {
		return false
	}
	var declared []*ast.Ident
	ast.Inspect(syntax, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			declared = append(declared, n.Name)
			return false
		case *ast.TypeSpec:
			declared = append(declared, n.Name)
		case *ast.ValueSpec:
			declared = append(declared, n.Names...)
		case *ast.Field:
			declared = append(declared, n.Names...)
		}
		return true
	})
	return slices.ContainsFunc(declared, func(id *ast.Ident) bool { return id.Name == name })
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
