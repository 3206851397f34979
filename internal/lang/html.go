package lang

import "strings"

var _ = register(Language{
	Name:       "HTML",
	Kind:       Settings,
	extensions: ".html .htm",
	syntax:     []form{markupComment, looseDouble, looseSingle, scriptElement, styleElement},
})

var (
	scriptElement = element("script", JavaScript) // which reads TypeScript too
	styleElement  = element("style", scss)
)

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
