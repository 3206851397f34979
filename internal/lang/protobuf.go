package lang

var _ = register(Language{
	Name:         "Protocol Buffers",
	Kind:         Program,
	extensions:   ".proto",
	syntax:       []form{slashes, slashStar, looseDouble, looseSingle},
	declarations: usualDeclarations,
})
