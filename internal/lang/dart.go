package lang

var _ = register(Language{
	Name:         "Dart",
	Kind:         Program,
	extensions:   ".dart",
	syntax:       []form{slashes, nestedComment("/*", "*/"), looseDouble, looseSingle, tripleDouble, tripleSingle},
	tests:        stems("*_test"),
	declarations: usualDeclarations,
})
