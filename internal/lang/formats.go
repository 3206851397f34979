package lang

// This file holds the formats of settings, styles and data, which have only comments and strings.

var (
	_ = format("YAML", Settings, ".yaml .yml", hashOutsideWord)
	_ = format("TOML", Settings, ".toml", lineComment("#"), tripleDouble, tripleSingle)
	_ = format("INI", Settings, ".ini", lineComment(";"), lineComment("#"))
	_ = format("XML", Settings, ".xml .csproj .props .targets", markupComment)
	_ = format("Nix", Settings, ".nix", lineComment("#"), slashStar)
	_ = format("Make and CMake", Settings, ".mk .cmake", lineComment("#"))
	_ = format("Starlark", Settings, ".bzl", lineComment("#"), tripleDouble, tripleSingle)

	_    = format("CSS", Settings, ".css", slashStar)
	scss = format("SCSS and Less", Settings, ".scss .less", slashStar, slashesOutsideURL)

	// Each of these extensions is used for several syntaxes.
	_ = format("settings", Settings, ".cfg .conf .env .example .properties", commonComments...)
	_ = format("template", Settings, ".tmpl .tpl .j2 .erb .cshtml .razor", commonComments...)

	_ = format("JSON", Data, ".json .jsonl .ipynb")
	_ = format("JSON with comments", Data, ".jsonc .json5", slashes, slashStar)
	_ = format("CSV", Data, ".csv")
	_ = format("TeX", Data, ".tex", lineComment("%"))
)

// format registers a language that has one-line strings in either quotes, and the given forms.
func format(name string, kind Kind, extensions string, forms ...form) *Language {
	syntax := append([]form{looseDouble, looseSingle}, forms...)
	return register(Language{Name: name, Kind: kind, extensions: extensions, syntax: syntax})
}
