package lang

var _ = register(Language{
	Name:         "GraphQL",
	Kind:         Program,
	extensions:   ".graphql",
	syntax:       []form{lineComment("#"), looseDouble, tripleDouble},
	declarations: usualDeclarations,
})
