package lang

var _ = register(Language{
	Name:       "shell",
	Kind:       Program,
	extensions: ".sh .bash .zsh",
	syntax:     shellSyntax,
	tests:      stems("test_*", "*_test", "*_tests", "*-test", "*.test", "*_spec", "test", "tests"),

	// "open_store() {"
	declarations: usualDeclarationsAnd(`^(?P<name>\w+)\(\)`),
})

var _ = register(Language{
	Name:       "Bats",
	Kind:       Program,
	extensions: ".bats",
	syntax:     shellSyntax,
	tests:      stems("*"),
})

var shellSyntax = []form{hashOutsideWord, looseDouble, looseSingle, heredoc}
