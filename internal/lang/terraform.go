package lang

var _ = register(Language{
	Name:       "Terraform",
	Kind:       Program,
	extensions: ".tf .hcl",
	syntax:     []form{lineComment("#"), slashes, slashStar, looseDouble, heredoc},
	tests:      stems("*.tftest"),
})
