package lang

var _ = register(Language{
	Name:         "Lisp",
	Kind:         Program,
	extensions:   ".clj .cljs .el .lisp",
	syntax:       []form{lineComment(";"), looseDouble},
	declarations: usualDeclarations,
})
