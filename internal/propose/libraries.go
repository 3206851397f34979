package propose

// This file finds the dependency, or the imported name, that a name stands for.

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/internal/imports/find"
	"github.com/adrvet/adrvet/internal/imports/resolve"
	"github.com/adrvet/adrvet/internal/manifest"
	"github.com/adrvet/adrvet/internal/propose/claim"
)

// A library is a dependency that some manifest declares, or did.
type library struct {
	name   string // as a module line takes it
	isOwn  bool   // it is a package of this repository
	isGone bool
	floors []manifest.Floor
	isOpen bool // some manifest gives it no lowest version
}

// startsAt reports whether every manifest asks for at least a version.
func (lib library) startsAt(version string) bool {
	isLower := func(floor manifest.Floor) bool { return floor.Compare(version) < 0 }
	return version != "" && version != "0" && !lib.isGone && !lib.isOpen && !slices.ContainsFunc(lib.floors, isLower)
}

// modules is what the manifests say.
type modules struct {
	isManifest  map[string]bool
	hasManifest map[string]bool
	homes       map[string][]string   // the folders of the repository's own packages, by name
	byKey       map[string][]*library // by each of their spellings
}

func (c *code) findModules() *modules {
	m := &modules{
		isManifest:  map[string]bool{},
		hasManifest: map[string]bool{},
		homes:       map[string][]string{},
		byKey:       map[string][]*library{},
	}
	repo := manifest.Open(c.snap.Files(), c.snap.Source().Read)
	for _, file := range c.files {
		if !manifest.Is(file) || isForeign(file) {
			continue
		}
		read, err := repo.Read(c.fromRoot(file))
		if err != nil {
			continue // it confirms nothing
		}
		m.isManifest[file], m.hasManifest[path.Dir(file)] = true, true
		if read.Name != "" {
			m.homes[read.Name] = append(m.homes[read.Name], path.Dir(file))
		}
		for _, d := range read.Dependencies {
			if !d.Indirect {
				m.add(read.Ecosystem, d, len(repo.Homes(read.Ecosystem, d)) > 0)
			}
		}
	}
	return m
}

func (m *modules) add(e *manifest.Ecosystem, d manifest.Dependency, isOwn bool) {
	floor, hasFloor := e.Floor(d.Range)
	for key, name := range spellings(d.Name) {
		i := slices.IndexFunc(m.byKey[key], func(lib *library) bool { return strings.EqualFold(lib.name, name) })
		if i < 0 {
			i = len(m.byKey[key])
			m.byKey[key] = append(m.byKey[key], &library{name: name, isOwn: isOwn})
		}
		lib := m.byKey[key][i]
		lib.floors = append(lib.floors, floor)
		lib.isOpen = lib.isOpen || !hasFloor
	}
}

// spellings returns the ways that prose may write a dependency, folded, each with the name for a line.
// Each is a whole part of the name, so "log4j-to-slf4j" is not Log4j.
func spellings(name string) map[string]string {
	keys := map[string]string{fold(name): name}
	group, artifact, isMaven := strings.Cut(name, ":")
	scope, member, isScoped := strings.Cut(name, "/")
	switch {
	case isMaven:
		artifact, _, _ = strings.Cut(artifact, ":")
		keys[fold(artifact)] = artifact
		// The product is what the group and the artifact share: org.flywaydb:flyway-core, but no bridge between two.
		words := strings.Split(artifact, "-")
		isBridge := slices.Contains(words, "to") || slices.Contains(words, "over")
		shared := 0
		for shared < len(words)-1 && strings.Contains(group, words[shared]) {
			shared++
		}
		if shared > 0 && !isBridge {
			keys[strings.Join(words[:shared], "")] = group
		}
	case isScoped && strings.HasPrefix(scope, "@"):
		if member == "core" || member == scope[1:] {
			keys[fold(scope)] = name
		}
	case !isScoped && strings.Contains(name, "."):
		keys[fold(strings.TrimSuffix(strings.TrimPrefix(name, "Microsoft."), ".AspNetCore"))] = name
	case isScoped:
		unversioned, _, _ := module.SplitPathVersion(name)
		last := path.Base(unversioned)
		if strings.Count(unversioned, "/") <= 2 && scope != "golang.org" && last != "api" {
			keys[fold(last)] = name
		}
	}
	return keys
}

// keysOf returns what a name may be listed under: Next.js is "next".
func keysOf(n claim.Name) []string {
	key := fold(n.Text)
	if bare, isScript := strings.CutSuffix(strings.ToLower(n.Text), ".js"); isScript && !n.Quoted {
		return []string{key, fold(bare)}
	}
	return []string{key}
}

// isSpelt reports whether a span of code is a name itself, and not one that folds alike, as `Path` and path do.
func isSpelt(n claim.Name, name string) bool {
	same := strings.NewReplacer("_", "-")
	return !n.Quoted || strings.HasSuffix("/"+same.Replace(name), "/"+same.Replace(n.Text)) ||
		strings.Contains(name, "/"+n.Text+"/v")
}

// module returns the one dependency that a name stands for, today or in the past.
func (c *code) module(n claim.Name) (library, bool) {
	for _, key := range keysOf(n) {
		if found := c.modules().byKey[key]; len(found) > 0 {
			i := slices.IndexFunc(found, func(lib *library) bool { return fold(lib.name) == key })
			lib := found[max(i, 0)]
			return *lib, (i >= 0 || len(found) == 1) && isSpelt(n, lib.name)
		}
		if name := c.past.module(key); name != "" {
			return library{name: name, isGone: true, isOwn: c.modules().homes[name] != nil}, isSpelt(n, name)
		}
	}
	return library{}, false
}

// library is module for what comes from elsewhere.
func (c *code) library(n claim.Name) (library, bool) {
	lib, ok := c.module(n)
	return lib, ok && !lib.isOwn
}

// frameworks is what "no framework" rules out, as far as the project has it.
var frameworks = strings.Fields(`django fastapi flask starlette sqlalchemy express fastify hono @nestjs next react vue
	org.springframework jakarta.persistence io.quarkus io.ktor Microsoft.AspNetCore Microsoft.EntityFrameworkCore
	axum actix_web github.com/gin-gonic/gin`)

// product matches "Spring" and "OpenTelemetry", but not "time" or "I/O", which only look like what is imported.
var product = pattern.New(`^\p{Lu}\w{3,}$`)

// imported returns what the code imports a library as, or did.
func (c *code) imported(n claim.Name) []string {
	key := fold(n.Text)
	switch {
	case !n.Quoted && strings.TrimSuffix(key, "s") == "framework":
		return slices.DeleteFunc(slices.Clone(frameworks), func(name string) bool {
			return !slices.Contains(c.libraries()[fold(name)], name)
		})
	case !n.Quoted && key == "spring":
		key = "springframework"
	}
	lib, isLibrary := c.library(n)
	if !isLibrary && c.candidates(n) != nil {
		return nil // the project's own
	}
	names := slices.DeleteFunc(slices.Clone(c.libraries()[key]), func(name string) bool {
		if !n.Quoted {
			return !isLibrary && !product.Matches(n.Text)
		}
		return name != n.Text && !isSpelt(n, strings.ReplaceAll(name, ".", "/"))
	})
	switch {
	case len(names) == 1:
		return names
	case slices.Contains(names, n.Text), len(names) == 0 && n.Quoted && c.past.hadImport(n.Text):
		return []string{n.Text}
	case isLibrary && slices.Contains(c.libraries()[fold(lib.name)], lib.name):
		return []string{lib.name}
	}
	return nil
}

// wouldImport returns what the code in some places would call a library that nothing imports yet.
func (c *code) wouldImport(lib library, places []string) []string {
	switch samples := c.samples(places); {
	case len(samples) != 1, samples[find.JVM] != "":
		return nil // an artifact's name does not give its package's
	case samples[find.Python] != "":
		return []string{resolve.PythonImportName(lib.name)}
	}
	return []string{withSubpackages(lib.name)}
}

// findLibraries returns the names that the code imports from outside, with what they start with, by their spellings.
func (c *code) findLibraries(ctx context.Context) map[string][]string {
	var files []string
	for _, file := range c.files {
		if find.FamilyOf(file) != "" && !isForeign(file) {
			files = append(files, c.fromRoot(file))
		}
	}
	graph := c.snap.Imports()
	if graph.Load(ctx, files) != nil {
		return nil // trying the proposals reports it
	}
	families := map[string]find.Family{}
	for _, file := range files {
		for _, e := range graph.Of(file).Edges {
			if e.Origin == resolve.External || e.Origin == resolve.Standard {
				for _, name := range e.Names {
					families[name] = e.Family
				}
			}
		}
	}

	byKey := map[string][]string{}
	add := func(key, name string) {
		if !slices.Contains(byKey[key], name) {
			byKey[key] = append(byKey[key], name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(families)) {
		family := families[name]
		segments := strings.Split(name, family.Separator())
		for i, segment := range segments {
			prefix := strings.Join(segments[:i+1], family.Separator())
			add(fold(prefix), prefix)
			if isProduct := family == find.JVM && i == 1; isProduct {
				add(fold(segment), prefix)
			}
		}
	}
	return byKey
}
