package lang

var _ = register(Language{
	Name:         "Ruby",
	Kind:         Program,
	extensions:   ".rb",
	syntax:       []form{hashOutsideWord, looseDouble, looseSingle, heredoc},
	tests:        stems("test_*", "*_test", "*_spec"),
	declarations: usualDeclarations,
})
