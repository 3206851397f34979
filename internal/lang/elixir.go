package lang

var _ = register(Language{
	Name:         "Elixir",
	Kind:         Program,
	extensions:   ".ex .exs",
	syntax:       []form{lineComment("#"), looseDouble, looseSingle, tripleDouble, tripleSingle},
	tests:        stems("*_test"),
	declarations: usualDeclarations,
})
