package lang

var _ = register(Language{
	Name:         "F#",
	Kind:         Program,
	extensions:   ".fs",
	syntax:       []form{slashes, looseDouble, tripleDouble, character},
	tests:        isDotNetTest,
	declarations: usualDeclarations,
})
