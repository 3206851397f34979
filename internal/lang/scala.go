package lang

var _ = register(Language{
	Name:         "Scala",
	Kind:         Program,
	extensions:   ".scala",
	syntax:       []form{slashes, nestedComment("/*", "*/"), looseDouble, tripleDouble, character},
	tests:        isJVMTest,
	declarations: usualDeclarations,
})
