package lang

var _ = register(Language{
	Name:         "Haskell and Elm",
	Kind:         Program,
	extensions:   ".hs .elm",
	syntax:       []form{lineComment("--"), nestedComment("{-", "-}"), looseDouble, character},
	declarations: usualDeclarations,
})
