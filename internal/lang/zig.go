package lang

var _ = register(Language{
	Name:         "Zig",
	Kind:         Program,
	extensions:   ".zig",
	syntax:       []form{slashes, looseDouble, character},
	declarations: usualDeclarations,
})
