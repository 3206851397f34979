package lang

var _ = register(Language{
	Name:         "Julia",
	Kind:         Program,
	extensions:   ".jl",
	syntax:       []form{lineComment("#"), nestedComment("#=", "=#"), looseDouble, tripleDouble, character},
	declarations: usualDeclarations,
})
