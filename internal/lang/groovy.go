package lang

var _ = register(Language{
	Name:         "Groovy",
	Kind:         Program,
	extensions:   ".groovy .gradle",
	syntax:       []form{slashes, slashStar, looseDouble, looseSingle, tripleDouble, tripleSingle},
	tests:        isJVMTest,
	declarations: usualDeclarations,
})
