package lang

var _ = register(Language{
	Name:         "Lua",
	Kind:         Program,
	extensions:   ".lua",
	syntax:       []form{lineComment("--"), blockComment("--[[", "]]"), looseDouble, looseSingle},
	tests:        stems("test_*", "*_test", "*_spec"),
	declarations: usualDeclarations,
})
