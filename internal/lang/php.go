package lang

var _ = register(Language{
	Name:         "PHP",
	Kind:         Program,
	extensions:   ".php",
	syntax:       []form{slashesOutsideURL, lineComment("#"), slashStar, looseDouble, looseSingle},
	tests:        stems("*Test"),
	declarations: usualDeclarations,
})
