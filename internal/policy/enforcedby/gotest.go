package enforcedby

import (
	"cmp"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/files/gofiles"
)

// isGoTest reports whether the go command would build a file as a test.
func isGoTest(file string) bool {
	base := path.Base(file)
	return gofiles.IsTest(base) && base[0] != '_' && base[0] != '.'
}

// goTest resolves ./pkg or ./pkg/..., perhaps with ::TestName. A subtest's
// name is known only once it runs, so only its parent is looked for.
func (r *Resolver) goTest(c Check) *Fault {
	pkg, full := c.Split()
	name, _, _ := strings.Cut(full, "/")
	dir, recursive := strings.CutSuffix(pkg, "...")
	dir = path.Clean(dir)
	if isGoTest(dir) {
		moved := c
		moved.Target = strings.TrimSuffix(goPackage(dir)+"::"+full, "::")
		return faultf("it names a file, and not a package; write %s", moved)
	}
	var here []string
	for _, file := range r.below(dir, isGoTest) {
		if recursive || path.Dir(file) == dir {
			here = append(here, r.goNames(file)...)
		}
	}
	switch {
	case name == "" && len(here) > 0, slices.Contains(here, name):
		return nil
	case name == "":
		return faultf("there are no Go tests in %s", pkg)
	}
	var elsewhere []string
	for _, file := range r.below(".", isGoTest) {
		if strings.Contains(r.text(file), name) && slices.Contains(r.goNames(file), name) {
			elsewhere = append(elsewhere, goPackage(file)+"::"+full)
		}
	}
	written, _, _ := strings.Cut(c.Target, "::")
	return vanished(c, "there is no test "+name+" in "+cmp.Or(written, "."), elsewhere, suggest.Nearest(name, here))
}

// goPackage returns a file's package as a check names it: "./queue", or ".".
func goPackage(file string) string { return strings.TrimSuffix("./"+path.Dir(file), "/.") }

var (
	// "TestRetry" and "Test_retry", but not "Testify"
	goTestName = lazy.Regexp(`^(?:Test|Fuzz)(?:$|\P{Ll})`)
	neverBuilt = lazy.Regexp(`(?m)^//go:build ignore$`)
)

// goNames returns what "go test -run" can select in a file.
func (r *Resolver) goNames(file string) []string {
	return r.goTests.Get(file, func() []string {
		text := r.text(file)
		// The compiler reports a syntax error; what was parsed still counts.
		f, _ := parser.ParseFile(token.NewFileSet(), file, text, parser.ParseComments|parser.SkipObjectResolution)
		if !f.Package.IsValid() || neverBuilt().MatchString(text[:f.Package-f.FileStart]) {
			return nil
		}
		var names []string
		for _, decl := range f.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && isTestFunc(fn) {
				names = append(names, fn.Name.Name)
			}
		}
		for _, example := range doc.Examples(f) {
			if example.Output != "" || example.EmptyOutput { // any other is compiled, and not run
				names = append(names, "Example"+example.Name)
			}
		}
		return names
	})
}

func isTestFunc(fn *ast.FuncDecl) bool {
	if fn.Recv != nil || fn.Type.Params.NumFields() != 1 {
		return false
	}
	return goTestName().MatchString(fn.Name.Name) && fn.Name.Name != "TestMain"
}
