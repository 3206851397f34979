package resolve

import (
	"path"
	"strings"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/imports/find"
)

// golang resolves an import to a folder of one of the repository's modules.
type golang struct {
	*Resolver
	modules  gofiles.Modules
	packages parallel.Memo[string, goPackage] // by folder
}

type goPackage struct {
	exists bool
	files  []string // those that are built with it, under any build tags
}

func (g *golang) resolve(file string, imp find.Import) []Target {
	dir := g.modules.Dir(imp.Name, path.Dir(file))
	first, _, _ := strings.Cut(imp.Name, "/")
	switch {
	case dir == "" && first != "" && !strings.Contains(first, "."):
		return []Target{outside(Standard, imp.Name)}
	case dir == "":
		return []Target{outside(External, imp.Name)}
	}
	pkg := g.packages.Get(dir, func() goPackage { return g.packageIn(dir) })
	switch {
	case pkg.exists:
		return []Target{{Origin: Local, Names: []string{imp.Name}, Path: dir, Files: pkg.files}}
	case g.comesFromElsewhere(file, imp.Name):
		return []Target{outside(External, imp.Name)}
	}
	return []Target{absent(dir, imp.Name)}
}

func (g *golang) packageIn(dir string) goPackage {
	_, isModule := g.modules[dir]
	pkg := goPackage{exists: isModule}
	for _, file := range tree.Below(g.source.Files, dir) {
		if path.Dir(file) != dir || !gofiles.Is(file) {
			continue
		}
		pkg.exists = true
		if gofiles.IsSource(file) && !gofiles.Unlisted(path.Base(file)) {
			pkg.files = append(pkg.files, file)
		}
	}
	return pkg
}

// comesFromElsewhere reports whether a package is in a module whose path is below ours,
// and that lives in another repository.
func (g *golang) comesFromElsewhere(file, importPath string) bool {
	for _, required := range g.declaredIn(path.Join(g.modules.Holding(path.Dir(file)), "go.mod")) {
		_, isOwn := g.modules[g.modules.Dir(required, path.Dir(file))]
		if !isOwn && tree.Within(importPath, required) {
			return true
		}
	}
	return false
}

func (g *golang) namesOf(file string) []string { return []string{g.modules.ImportPath(path.Dir(file))} }
