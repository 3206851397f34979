package constraint

// This file reads where a line applies, and what it leaves out.

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// scope reads "in PLACE..." and all that may follow it.
func (p *parser) scope(c *Constraint) {
	if opener := p.peek(); p.accept("in") {
		if each := p.peek(); p.accept("each") {
			c.Each = true
			if !p.listGoesOn(c, 0) {
				p.failf(each, `"each" must be followed by a glob; write ./each for a folder of that name`)
			}
		}
		c.In = p.places(c, opener)
	}
	p.exceptions(c)
}

// exceptions reads "except PLACE...", and then "with tests", "without types" and "without dev" in any order.
func (p *parser) exceptions(c *Constraint) {
	if except := p.peek(); p.accept("except") {
		c.Except = p.places(c, except)
	}
	for c.Verb != Governs && (p.peek().text == "with" || p.peek().text == "without") {
		opener, what := p.next(), p.next()
		switch phrase := opener.text + " " + what.text; {
		case phrase == "with tests":
			c.WithTests = true
		case phrase == "without types" && c.IsAboutImports():
			c.WithoutTypes = true
		case phrase == "without dev" && c.IsAboutModules():
			c.WithoutDev = true
		case opener.text == "with":
			p.failf(opener, `"with" must be followed by "tests"`)
		default:
			p.failf(opener, `write "without types" in a line about imports, or "without dev" in one about modules`)
		}
	}
}

// listGoesOn reports whether another item follows the count that a list has so far. It skips commas.
func (p *parser) listGoesOn(c *Constraint, count int) bool {
	for p.peek().text == "," {
		p.next()
	}
	w := p.peek()
	if w.text == "without" && count > 0 && c.Verb != Governs {
		namesOption := len(p.words) > 1 && (p.words[1].text == "types" || p.words[1].text == "dev")
		return !namesOption && !c.IsAboutImports() && !c.IsAboutModules()
	}
	return w.text != "" && !w.isOperator() && !slices.Contains(keywords, w.text)
}

// places reads up to the next keyword. There must be one after the word that opens the list.
func (p *parser) places(c *Constraint, opener word) []Place {
	var places []Place
	for p.listGoesOn(c, len(places)) {
		places = append(places, p.place(p.next()))
	}
	if places == nil {
		p.failf(opener, "%q must be followed by what it is about", opener.text)
	}
	return places
}

func (p *parser) place(w word) Place {
	place, err := placeAsTyped(p.root, w.value())
	if err != nil {
		p.failf(w, "%v", err)
	}
	return place
}

func placeAsTyped(root, text string) (Place, error) {
	if err := checkSlashes(text); err != nil {
		return Place{}, err
	}
	return NewPlace(root, text)
}

var globEscapes = strings.NewReplacer(`\[`, "", `\]`, "", `\{`, "", `\}`, "", `\?`, "", `\,`, "")

// checkSlashes refuses a path as Windows writes it. In quotes, the \n of "web\new" has become a control character.
func checkSlashes(text string) error {
	if strings.Contains(globEscapes.Replace(text), `\`) || strings.ContainsFunc(text, unicode.IsControl) {
		return fmt.Errorf(`%#q has a backslash; write "/" between folders, on every system`, text)
	}
	return nil
}
