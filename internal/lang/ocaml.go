package lang

var _ = register(Language{
	Name:         "OCaml",
	Kind:         Program,
	extensions:   ".ml",
	syntax:       []form{nestedComment("(*", "*)"), looseDouble, character},
	declarations: usualDeclarations,
})
