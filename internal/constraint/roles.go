package constraint

// This file says which files are no product code. A name alone never says so of code that may be.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/lang"
)

var (
	// mayBeProduct are the folders that hold tests or others' code at the top of a project,
	// and may hold a feature further down: a shop has vendors, and a league has fixtures.
	mayBeProduct = strings.Fields(`
		e2e fixture fixtures cassettes vendor venv third_party third-party thirdparty`)

	// servedFolders hold what a site serves as it is, so a folder called vendor in them is no feature.
	servedFolders = strings.Fields("assets public static wwwroot")

	// manifests mark the top of a project.
	manifests = strings.Fields(`
		Cargo.toml Gemfile build.gradle build.gradle.kts composer.json go.mod package.json pom.xml
		pyproject.toml requirements.txt setup.py`)
)

// A project is the folder that a log governs. Its paths start there.
type project struct {
	has func(file string) bool
}

// roleOf returns the roles that keep a constraint from a file.
func (p project) roleOf(file string) tree.Role {
	switch {
	case gofiles.Is(file):
		return p.roleOfGo(file)
	case lang.Of(file).Kind != lang.Program:
		return tree.RoleOf(file)
	}
	dir, name := path.Split(file)
	role := tree.FileRole(name) | p.roleOfFolder(dir)
	if p.isTest(file) {
		role |= tree.Test
	}
	return role
}

// roleOfGo follows the go command. Only a module as a whole is known by the name of its folder.
func (p project) roleOfGo(file string) tree.Role {
	module := "."
	for dir := range tree.Enclosing(path.Dir(file)) {
		if p.has(path.Join(dir, "go.mod")) {
			module = dir
			break
		}
	}
	role := p.roleOfFolder(module) &^ tree.Generated // the header says what is generated
	folders := strings.Split(path.Dir(from(module, file)), "/")
	if folders[0] == "vendor" || slices.Contains(folders, "node_modules") {
		role |= tree.Vendored
	}
	if slices.Contains(folders, "testdata") {
		role |= tree.Fixture
	}
	if !gofiles.IsSource(file) {
		role |= tree.Test
	}
	return role
}

// roleOfFolder returns the roles that a folder gives the source code in it.
func (p project) roleOfFolder(dir string) tree.Role {
	var role tree.Role
	above := "."
	isServed := false
	for name := range strings.SplitSeq(dir, "/") {
		if name == "main" && path.Base(above) == "src" {
			break // the folders of Maven's and Gradle's product code are only the names of packages
		}
		if !slices.Contains(mayBeProduct, strings.ToLower(name)) || isServed || p.isTop(above) {
			role |= tree.CodeFolderRole(name)
		}
		isServed = isServed || slices.Contains(servedFolders, name)
		above = path.Join(above, name)
	}
	return role
}

func (p project) isTop(dir string) bool {
	return dir == "." || slices.ContainsFunc(manifests, func(name string) bool { return p.has(path.Join(dir, name)) })
}

// isTest follows the file's language. But if only the ending of a name such as ABTest.java says so,
// what it would test must lie beside it.
func (p project) isTest(file string) bool {
	language := lang.Of(file)
	extension := path.Ext(file)
	subject, hasEnding := strings.CutSuffix(strings.TrimSuffix(file, extension), "Test")
	if hasEnding && !language.IsTest(subject+extension) && !p.has(subject+extension) {
		return false
	}
	return language.IsTest(file)
}
