package tree

import (
	"path"
	"slices"
	"strings"
)

// A Role is what a path says about a file's purpose. A file may have several.
type Role uint16

// The roles.
const (
	Vendored  Role = 1 << iota // someone else's code
	Fixture                    // test data
	Generated                  // build output, lock files and reports
	Template                   // a form to be filled in
	Changelog                  // release history
	Dated                      // a plan, report or snapshot, true when it was written
	Archive                    // kept, but no longer current
	Wiki
	Test
)

// Has reports whether r includes any of the given roles.
func (r Role) Has(roles Role) bool { return r&roles != 0 }

func table(lists map[Role]string) map[string]Role {
	roles := map[string]Role{}
	for role, list := range lists {
		for _, name := range strings.Fields(list) {
			roles[name] |= role
		}
	}
	return roles
}

var (
	// Folder names, in lower case and without leading or trailing "." and "_".
	folderRoles = table(map[Role]string{
		Vendored:  "vendor vendored node_modules third_party third-party thirdparty bower_components site-packages venv",
		Fixture:   "testdata test-data test_data fixtures fixture test-fixtures test_fixtures testfixtures snapshots cassettes golden",
		Generated: "generated pycache",
		Changelog: "changelog changelogs changelog.d changeset changesets release-notes release_notes releasenotes",
		Dated:     "versioned_docs plans postmortems retrospectives",
		Archive:   "archive archives archived attic",
		Wiki:      "wiki repo_wiki",
		Test:      "test tests e2e integration-tests integration_tests",
	})
	// Folder names that are as likely to be those of a product's features.
	features = strings.Fields("archive archives changelog changeset changesets golden plans retrospectives snapshots wiki")
	// File names without their extension.
	stemRoles = table(map[Role]string{
		Generated: "package-lock pnpm-lock npm-shrinkwrap",
		Changelog: "dispositions",
		Test:      "conftest tests test",
	})
	pageRoles = table(map[Role]string{
		Changelog: "changelog changes history news releases release-notes release_notes releasenotes",
	})
	extensionRoles = table(map[Role]string{
		Generated: ".lock .sum .map .sarif .pdf .svg .log",
		Fixture:   ".snap .golden .txtar .expected",
	})
)

func folderRole(name string) Role {
	return folderRoles[strings.Trim(strings.ToLower(name), "._")]
}

func standsAlone(folder string) bool {
	return folderRole(folder).Has(Vendored|Fixture) && !slices.Contains(features, strings.ToLower(folder))
}

// FolderRole returns the roles that the folders of a slash path give their contents.
func FolderRole(dir string) Role {
	var role Role
	for name := range strings.SplitSeq(dir, "/") {
		role |= folderRole(name)
		if isDated(name) {
			role |= Dated
		}
	}
	return role
}

// FileRole returns the roles that a file's own name gives it.
func FileRole(name string) Role {
	lower := strings.ToLower(name)
	ext := path.Ext(lower)
	stem := strings.TrimSuffix(lower, ext)
	role := extensionRoles[ext] | stemRoles[stem]
	if IsProse(name) || ext == "" {
		role |= pageRoles[stem]
		if strings.HasPrefix(stem, "changelog") {
			role |= Changelog
		}
		if IsTemplate(stem) {
			role |= Template
		}
	}
	if isCode(name) {
		role &^= Changelog
	}
	if hasSuffix(stem, ".min", ".pb", "_pb2", ".gen", ".generated", "_generated") {
		role |= Generated
	}
	if !IsProse(name) && isTest(name, stem, ext) {
		role |= Test
	}
	if isDated(name) && (IsProse(name) || ext == ".toml") {
		role |= Dated
	}
	return role
}

func isTest(name, stem, ext string) bool {
	if hasSuffix(stem, ".spec", "_spec") {
		return !hasSuffix(ext, ".yaml", ".yml", ".json", ".toml") // those specify an interface
	}
	return strings.HasPrefix(stem, "test_") || ext == ".bats" || hasSuffix(stem, "_test", "_tests", "-test", ".test") ||
		hasSuffix(strings.TrimSuffix(name, path.Ext(name)), "Test", "Tests")
}

// RoleOf returns the roles of the file at a slash path.
func RoleOf(file string) Role {
	dir, name := path.Split(file)
	if !isCode(name) {
		return FolderRole(dir) | FileRole(name)
	}
	var folders Role
	for folder := range strings.SplitSeq(dir, "/") {
		if !slices.Contains(features, strings.ToLower(folder)) {
			folders |= FolderRole(folder)
		}
	}
	if folders.Has(Archive) {
		folders = folders&^Archive | Dated // old code may still run, as migrations do
	}
	return folders | FileRole(name)
}

var codeExtensions = strings.Fields(".c .cc .cpp .cs .dart .ex .go .h .hpp .java .js .jsx .kt .mjs .php .proto .py .rb .rs .scala .sh .sql .svelte .swift .tf .ts .tsx .vue .zig")

func isCode(name string) bool { return slices.Contains(codeExtensions, path.Ext(name)) }

// IsProse reports whether a file name is that of a document.
func IsProse(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".md", ".markdown", ".mdx", ".mdc", ".adoc", ".asciidoc", ".rst", ".txt":
		return true
	}
	return false
}

// IsTemplate reports whether a lower-case stem is "template" with nothing but
// filler around it. "0007-email-template" is a decision about templates.
func IsTemplate(stem string) bool {
	before, after, ok := strings.Cut(stem, "template")
	if !ok {
		return false
	}
	numbered := strings.ContainsAny(before, "123456789")
	filler := strings.Trim(strings.ReplaceAll(before, "adr", ""), "0123456789-_. ")
	return !numbered && (after == "" || filler == "") || after == "" && filler == ""
}

// isDated reports whether a name holds a date such as 2026-03-01.
func isDated(name string) bool {
	for i := 0; i+10 <= len(name); i++ {
		if d := name[i : i+10]; d[:2] == "20" && d[4] == '-' && d[7] == '-' && strings.Trim(d, "-0123456789") == "" {
			return true
		}
	}
	return false
}

func hasSuffix(s string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(s, suffix) {
			return true
		}
	}
	return false
}
