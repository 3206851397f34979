package tree

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/lang"
	"github.com/adrvet/adrvet/records/outline"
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
	Wiki                       // pages that are kept beside the manual
	Test                       // test code
)

// Has reports whether r includes any of the given roles.
func (r Role) Has(roles Role) bool { return r&roles != 0 }

// RoleOf returns the roles of the file at a slash path.
func RoleOf(file string) Role {
	dir, name := path.Split(file)
	language := lang.Of(name)
	role := FileRole(name)
	if !IsProse(name) && language.IsTest(file) {
		role |= Test
	}
	if language.Kind == lang.Program {
		return role | CodeFolderRole(dir)
	}
	return role | FolderRole(dir)
}

// FolderRole returns the roles that the folders of a slash path give their contents.
func FolderRole(dir string) Role {
	var role Role
	for folder := range strings.SplitSeq(dir, "/") {
		role |= roleOfFolderName(folder)
		if isDated(folder) {
			role |= Dated
		}
	}
	return role
}

// CodeFolderRole is [FolderRole] for source code. The code in billing/plans is
// a feature, though the pages in docs/plans are dated.
func CodeFolderRole(dir string) Role {
	var role Role
	for folder := range strings.SplitSeq(dir, "/") {
		if !mayBeFeature(folder) {
			role |= FolderRole(folder)
		}
	}
	if role.Has(Archive) { // old code may still run, as migrations do
		role &^= Archive
		role |= Dated
	}
	return role
}

// roleOfFolderName reads "__Tests__" as "tests", ".venv" as "venv", and "archive-v1" or "archive_2025" as "archive".
func roleOfFolderName(folder string) Role {
	name := strings.Trim(strings.ToLower(folder), "._")
	return folderRoles[name] | folderRoles[unversioned(name)]&Archive
}

func unversioned(folder string) string {
	return strings.TrimRight(strings.ToLower(folder), "0123456789v._-")
}

func mayBeFeature(folder string) bool { return slices.Contains(featureNames, unversioned(folder)) }

// standsAlone reports whether a project inside a folder is no part of the one around it.
func standsAlone(folder string) bool {
	return roleOfFolderName(folder).Has(Vendored|Fixture) && !mayBeFeature(folder)
}

// FileRole returns the roles that a file's own name gives it. [Test] is not among them, as it may depend on the folder.
func FileRole(name string) Role {
	lower := strings.ToLower(name)
	ext := path.Ext(lower)
	stem := strings.TrimSuffix(lower, ext)
	prose := IsProse(name)

	role := extensionRoles[ext] | stemRoles[stem]
	if prose || ext == "" {
		role |= pageRole(stem)
	}
	if lang.Of(name).Kind == lang.Program {
		role &^= Changelog // dispositions.go
	}
	if slices.ContainsFunc(generatedEndings, func(ending string) bool { return strings.HasSuffix(stem, ending) }) {
		role |= Generated
	}
	if ext == ".bak" || ext == ".orig" || strings.HasPrefix(ext, ".backup") {
		role |= Archive
	}
	if isDated(name) && (prose || ext == ".toml") {
		role |= Dated
	}
	return role
}

// pageRole returns the roles of a document such as NEWS, changelog-v2.md or template.md.
func pageRole(stem string) Role {
	var role Role
	isReleaseNotes := strings.HasPrefix(stem, "release-notes") || strings.HasPrefix(stem, "release_notes")
	if slices.Contains(changelogStems, stem) || strings.HasPrefix(stem, "changelog") || isReleaseNotes {
		role |= Changelog
	}
	if IsTemplate(stem) {
		role |= Template
	}
	return role
}

// IsProse reports whether a file name is that of a document.
func IsProse(name string) bool {
	ext := strings.ToLower(path.Ext(name))
	return outline.FormatOf(name).IsPage() || ext == ".mdc" || ext == ".txt"
}

// IsTemplate reports whether a lower-case stem names a form to be filled in.
// "0007-email-template" does not: it is a decision about templates.
func IsTemplate(stem string) bool {
	before, after, ok := strings.Cut(stem, "template")
	if !ok {
		return false
	}
	numbered := strings.ContainsAny(before, "123456789")
	isFirstWord := strings.Trim(strings.ReplaceAll(before, "adr", ""), "0123456789-_. ") == ""
	isLastWord := after == ""
	if numbered {
		return isFirstWord && isLastWord // adr-001-template
	}
	return isFirstWord || isLastWord // 0000-template-short, decision-template
}

// isDated reports whether a name holds a date such as 2026-03-01.
func isDated(name string) bool {
	const length = len("2026-03-01")
	for i := 0; i+length <= len(name); i++ {
		date := name[i : i+length]
		hasShape := date[:2] == "20" && date[4] == '-' && date[7] == '-'
		if hasShape && strings.Trim(date, "-0123456789") == "" {
			return true
		}
	}
	return false
}
