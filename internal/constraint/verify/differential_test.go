package verify_test

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/constraint/verify"
	"github.com/adrvet/adrvet/internal/engine/checktest"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
)

// TestSourceAgreesWithFullTypes compares verdicts from source with the types of the whole module that
// ADRVET_CHECKOUT names. It tries a sample of the names that the module uses, and of its constants.
func TestSourceAgreesWithFullTypes(t *testing.T) {
	if os.Getenv("ADRVET_CHECKOUT") == "" {
		t.Skip("ADRVET_CHECKOUT names no Go module")
	}
	root, err := filepath.Abs(os.Getenv("ADRVET_CHECKOUT"))
	if err != nil {
		t.Fatal(err)
	}
	truth := loadTruth(t, root)
	snap := checktest.Open(t, root)
	log := &records.Log{Root: ".", Dir: ".", Config: &contract.Config{}}
	var lines []*constraint.Constraint
	for i, text := range slices.Concat(sample(truth.uses, 300), sample(truth.values, 100)) {
		c, err := snap.Constraints().Draft(log, i+1, text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		lines = append(lines, c)
	}
	results, err := verify.Check(t.Context(), snap, lines, verify.Options{})
	if err != nil {
		t.Fatal(err)
	}

	agreed := 0
	for _, r := range results {
		c := r.Constraint
		if doubts := slices.Concat(r.Problems, r.Gaps); len(doubts) > 0 {
			t.Errorf("%s: %s", c, doubts[0])
		}
		found := map[spot]bool{}
		for _, v := range r.Violations {
			found[spot{v.End.Filename, v.End.Line, v.End.Column}] = true
		}
		for at := range truth.uses[c.Text] {
			if found[at] {
				agreed++
			} else if c.Applies(snap.Constraints().Path(log, at.file)) && !snap.Text(at.file).Role.Has(tree.Generated) {
				t.Errorf("%s: missed %v", c, at)
			}
		}
		for at := range found {
			if !truth.uses[c.Text][at] && truth.files[at.file] && !truth.indirect[at] {
				t.Errorf("%s: wrongly reported %v", c, at)
			}
		}
	}
	t.Logf("%d lines, and %d uses that both found", len(lines), agreed)
}

// A spot is where an identifier ends.
type spot struct {
	file         string
	line, column int
}

// A truth is what the types of a whole module say.
type truth struct {
	uses     map[string]map[spot]bool // by the line that bans them
	values   map[string]bool          // lines that are kept
	indirect map[spot]bool            // aliases and promoted members, which are uses of more than one name
	files    map[string]bool          // of the default build
}

func loadTruth(t *testing.T, root string) *truth {
	loaded, err := packages.Load(&packages.Config{Dir: root, Mode: packages.LoadAllSyntax}, "./...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("cannot load %s: %v", root, err)
	}
	names := map[types.Object]string{types.Universe.Lookup("panic"): "builtin.panic"}
	for pkg := range packages.Postorder(loaded) {
		addNames(names, pkg.Types)
	}
	all := &truth{
		uses:     map[string]map[spot]bool{},
		values:   map[string]bool{},
		indirect: map[spot]bool{},
		files:    map[string]bool{},
	}
	for _, pkg := range loaded {
		for _, file := range pkg.Syntax {
			if name := tree.Relative(root, pkg.Fset.File(file.Pos()).Name()); filepath.IsLocal(name) {
				all.files[name] = true
				all.addFile(pkg, file, name, names)
			}
		}
	}
	return all
}

// addNames notes how a line names each declaration of a package, and each member of its types.
func addNames(names map[types.Object]string, pkg *types.Package) {
	for _, word := range pkg.Scope().Names() {
		obj := pkg.Scope().Lookup(word)
		names[obj] = pkg.Path() + "." + word
		named, ok := obj.Type().(*types.Named)
		if !ok || named.Obj() != obj {
			continue
		}
		members := slices.Collect(named.Methods())
		switch underlying := named.Underlying().(type) {
		case *types.Interface:
			members = slices.AppendSeq(members, underlying.ExplicitMethods())
		case *types.Struct:
			for field := range underlying.Fields() {
				if obj.Pos() < field.Pos() && field.Pkg() == pkg && names[field] == "" {
					names[field] = names[obj] + "." + field.Name()
				}
			}
		}
		for _, method := range members {
			if method.Signature().Recv().Type() == named || !types.IsInterface(named) {
				names[method] = names[obj] + "." + method.Name()
			}
		}
	}
}

func (all *truth) addFile(pkg *packages.Package, file *ast.File, name string, names map[types.Object]string) {
	spotOf := func(id *ast.Ident) spot {
		end := pkg.Fset.PositionFor(id.End(), false)
		return spot{name, end.Line, end.Column}
	}
	var receiver ast.Node
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			receiver = n.Recv
		case *ast.SelectorExpr:
			if selection := pkg.TypesInfo.Selections[n]; selection != nil && len(selection.Index()) > 1 {
				all.indirect[spotOf(n.Sel)] = true
			}
		case *ast.Ident:
			all.addUse(pkg.TypesInfo.Uses[n], spotOf(n), names)
			if k, ok := pkg.TypesInfo.Defs[n].(*types.Const); ok && names[k] != "" {
				all.addValue(names[k], k.Val().ExactString())
			}
		}
		return n != receiver
	})
}

func (all *truth) addUse(obj types.Object, at spot, names map[types.Object]string) {
	switch used := obj.(type) {
	case *types.Func:
		obj = used.Origin()
	case *types.Var:
		obj = used.Origin()
	case *types.TypeName:
		all.indirect[at] = used.IsAlias()
	}
	if names[obj] == "" {
		return
	}
	line := "forbid use " + names[obj]
	if all.uses[line] == nil {
		all.uses[line] = map[spot]bool{}
	}
	all.uses[line][at] = true
}

func (all *truth) addValue(name, value string) {
	if isFraction := !strings.HasPrefix(value, `"`) && strings.Contains(value, "/"); !isFraction && len(value) < 1000 {
		all.values[fmt.Sprintf("require value %s = %s", name, value)] = true
	}
}

// sample returns some of a map's keys, the same on every run.
func sample[T any](set map[string]T, most int) []string {
	keys := slices.Sorted(maps.Keys(set))
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	return keys[:min(most, len(keys))]
}
