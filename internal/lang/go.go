package lang

// Go is the entry of that language.
var Go = register(Language{
	Name:        "Go",
	Kind:        Program,
	extensions:  ".go",
	syntax:      []form{slashes, slashStar, doubleQuoted, character, goRawString},
	tests:       stems("*_test"),
	packageDocs: names{"*.go"},

	// In a const or var group: "\tMaxSize = 4", "\tKindDisk Kind = iota"
	declarations: usualDeclarationsAnd(`^\t(?P<name>\w+)(?: +[\w.]+)? += `),
})

var goRawString = quoted(quoting{close: "`", multiline: true, raw: true})
