package lang

var _ = register(Language{
	Name:       "SQL",
	Kind:       Program,
	extensions: ".sql",
	syntax:     []form{lineComment("--"), slashStar, looseDouble, looseSingle},
})
