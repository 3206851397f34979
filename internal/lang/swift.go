package lang

var _ = register(Language{
	Name:         "Swift",
	Kind:         Program,
	extensions:   ".swift",
	syntax:       []form{slashes, nestedComment("/*", "*/"), looseDouble, tripleDouble},
	tests:        stems("*Tests"),
	declarations: usualDeclarations,
})
