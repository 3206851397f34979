package lang

var _ = register(Language{
	Name:         "R",
	Kind:         Program,
	extensions:   ".r",
	syntax:       []form{lineComment("#"), looseDouble, looseSingle},
	declarations: usualDeclarations,
})
