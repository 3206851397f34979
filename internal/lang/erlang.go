package lang

var _ = register(Language{
	Name:         "Erlang",
	Kind:         Program,
	extensions:   ".erl",
	syntax:       []form{lineComment("%"), looseDouble, looseSingle},
	tests:        stems("*_tests", "*_SUITE"),
	declarations: usualDeclarations,
})
