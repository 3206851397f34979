package lang

var _ = register(Language{
	Name:         "PowerShell",
	Kind:         Program,
	extensions:   ".ps1",
	syntax:       []form{lineComment("#"), blockComment("<#", "#>"), looseDouble, looseSingle},
	tests:        stems("*.Tests"),
	declarations: usualDeclarations,
})
