package lang

var _ = register(Language{
	Name:         "Solidity",
	Kind:         Program,
	extensions:   ".sol",
	syntax:       []form{slashes, slashStar, looseDouble, looseSingle},
	tests:        stems("*.t"),
	declarations: usualDeclarations,
})
