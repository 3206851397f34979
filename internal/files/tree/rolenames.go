package tree

// This file lists the names that give a file a role. All are in lower case.

import "strings"

// folderRoles holds folder names without any leading or trailing "." and "_".
var folderRoles = rolesByName(map[Role]string{
	Vendored: `vendor vendored node_modules bower_components site-packages venv
		third_party third-party thirdparty`,
	Fixture: `testdata test-data test_data snapshots cassettes golden
		fixture fixtures test-fixtures test_fixtures testfixtures`,
	Generated: "generated pycache",
	Changelog: "changelog changelogs changelog.d changeset changesets release-notes release_notes releasenotes",
	Dated:     "versioned_docs plans postmortems retrospectives",
	Archive:   "archive archives archived attic outdated",
	Wiki:      "wiki repo_wiki",
	Test:      "test tests e2e integration-tests integration_tests",
})

// featureNames are the folder names above that are as likely to be those of a product's features.
var featureNames = strings.Fields(`
	archive archives changelog changeset changesets golden plans retrospectives snapshots wiki`)

// stemRoles holds file names without their extension.
var stemRoles = rolesByName(map[Role]string{
	Generated: "package-lock pnpm-lock npm-shrinkwrap",
	Changelog: "dispositions",
})

// changelogStems count only for a document: HISTORY.md, but not history.json.
var changelogStems = strings.Fields("changes history news releases release-notes release_notes releasenotes")

// generatedEndings end the stem of a file that a tool wrote.
var generatedEndings = strings.Fields(".min .pb _pb2 .gen .generated _generated")

var extensionRoles = rolesByName(map[Role]string{
	Generated: ".lock .sum .map .sarif .pdf .svg .log",
	Fixture:   ".snap .golden .txtar .expected",
})

// rolesByName inverts a table that lists the names of each role.
func rolesByName(names map[Role]string) map[string]Role {
	roles := map[string]Role{}
	for role, list := range names {
		for name := range strings.FieldsSeq(list) {
			roles[name] |= role
		}
	}
	return roles
}
