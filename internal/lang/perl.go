package lang

var _ = register(Language{
	Name:         "Perl",
	Kind:         Program,
	extensions:   ".pl",
	syntax:       []form{hashOutsideWord, looseDouble, looseSingle, heredoc},
	declarations: usualDeclarations,
})
