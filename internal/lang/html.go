package lang

// This file holds HTML, and the formats that are HTML with a script in it.

import "strings"

var _ = register(Language{
	Name:       "HTML",
	Kind:       Settings,
	extensions: ".html .htm",
	syntax:     htmlSyntax,
})

// VueAndSvelte is the entry of their components.
var VueAndSvelte = register(Language{
	Name:         "Vue and Svelte",
	Kind:         Program,
	extensions:   ".vue .svelte",
	syntax:       htmlSyntax,
	tests:        scriptTests,
	declarations: usualDeclarations,
})

// Astro is the entry of its components.
var Astro = register(Language{
	Name:         "Astro",
	Kind:         Program,
	extensions:   ".astro",
	syntax:       append([]form{{open: "---\n", read: readAstroScript}}, htmlSyntax...),
	tests:        scriptTests,
	declarations: usualDeclarations,
})

var htmlSyntax = []form{
	markupComment, looseDouble, looseSingle,
	element("script", JavaScript), // which reads TypeScript too
	element("style", scss),
}

// element returns the form of an element whose contents are in another language.
func element(name string, language *Language) form {
	return form{open: "<" + name, read: func(l *lexer) bool {
		l.skip("<" + name)
		if !l.at(">") && !l.at(" ") && !l.at("\t") && !l.at("\n") {
			return false // <style-picker>
		}
		for l.pos < len(l.text) && !l.skip(">") {
			if l.at(`"`) || l.at("'") { // generic="T extends List<U>"
				l.literal(&quoting{close: l.text[l.pos : l.pos+1], multiline: true, raw: true})
			} else {
				l.pos++
			}
		}
		if !strings.HasSuffix(l.before(), "/>") {
			l.section(language, l.find("</"+name))
		}
		return true
	}}
}

// readAstroScript reads the script between two lines of dashes, at the top of the file.
func readAstroScript(l *lexer) bool {
	if l.pos > 0 {
		return false
	}
	l.skip("---")
	l.section(JavaScript, l.find("\n---"))
	return true
}
