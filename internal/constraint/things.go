package constraint

// This file reads what a line forbids or requires.

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
)

// mistakenForIn are the words that people write for "in", as in "forbid import ./errors from schema".
var mistakenForIn = []string{"from", "within", "inside"}

var whiteSpace = regexp.MustCompile(`\s+`)

// things reads the list that follows a line's kind.
func (p *parser) things(c *Constraint, opener word) {
	count := 0
	for ; p.listGoesOn(c, count); count++ {
		thing := p.next()
		if count > 0 && p.listGoesOn(c, count) && slices.Contains(mistakenForIn, thing.text) {
			p.failf(thing, `%q cannot stand here; did you mean "in"?`, thing.text)
		}
		if count > 0 && c.IsAboutModules() && looksLikeVersion(thing.text) {
			p.failf(thing, "%s is a version, and not a module; write =, >= or < before it", thing.text)
		}
		if err := p.addThings(c, thing, p.bound(c)); err != nil {
			if nearest := suggest.Nearest(thing.text, keywords); nearest != "" {
				err = fmt.Errorf("%w; did you mean %q?", err, nearest)
			}
			p.failf(thing, "%v", err)
		}
	}
	if count == 0 {
		p.failf(opener, "%q must be followed by what it is about", opener.text)
	}
}

// addThings adds what one word names, which is several things if it has braces.
func (p *parser) addThings(c *Constraint, w word, bound Bound) error {
	if c.Kind == Text || c.Kind == Code || c.Kind == Matches {
		pattern, err := newPattern(c.Kind, w)
		c.Patterns = append(c.Patterns, pattern)
		return err
	}
	written := w.value()
	if c.Kind == Setting {
		written = w.text // its quotes mark segments
	}
	texts, err := expandBraces(written)
	for _, text := range texts {
		if err == nil {
			err = p.addThing(c, text, bound)
		}
	}
	return err
}

func (p *parser) addThing(c *Constraint, text string, bound Bound) error {
	switch {
	case c.IsAboutImports():
		pkg, err := newPackage(p.root, text)
		c.Packages = append(c.Packages, pkg)
		return err
	case c.IsAboutModules():
		pkg, err := newModule(p.root, text, bound)
		c.Packages = append(c.Packages, pkg)
		return err
	case c.Kind == File:
		place, err := placeAsTyped(p.root, text)
		c.Files = append(c.Files, place)
		return err
	case c.Kind == Setting:
		key, err := newKey(text, bound)
		c.Keys = append(c.Keys, key)
		return err
	}

	name, err := newName(p.root, text)
	if err == nil {
		c.Names = append(c.Names, name)
	}
	if c.Kind != Use {
		return err
	}
	chain, isChain := newChain(p.root, text)
	c.Chains = append(c.Chains, chain)
	if isChain {
		return nil
	}
	return err
}

func newPattern(kind Kind, w word) (Pattern, error) {
	var expr string
	switch {
	case len(w.text) > MaxPattern:
		return Pattern{}, fmt.Errorf("this pattern is longer than the limit of %d bytes", MaxPattern)
	case w.quoted() && kind == Code:
		expr = regexp.QuoteMeta(whiteSpace.ReplaceAllString(w.value(), " "))
	case w.quoted() && strings.Contains(w.value(), "\n"):
		return Pattern{}, errors.New("text is matched line by line, so it cannot hold a line end")
	case w.quoted():
		expr = regexp.QuoteMeta(w.value())
	case len(w.text) > 1 && strings.HasPrefix(w.text, "/") && strings.HasSuffix(w.text, "/"):
		expr = w.text[1 : len(w.text)-1]
	default:
		return Pattern{}, fmt.Errorf(`%s is not a "quoted string" or a /pattern/`, w.text)
	}

	re, err := regexp.Compile(expr)
	if invalid, ok := errors.AsType[*syntax.Error](err); ok {
		return Pattern{}, fmt.Errorf("%s is not an RE2 pattern: %s", w.text, invalid.Code)
	}
	switch {
	case err != nil:
		return Pattern{}, err
	case kind == Matches && re.NumSubexp() != 1:
		return Pattern{}, fmt.Errorf("%s must have one (group), and has %d; write any other as (?:...)",
			w.text, re.NumSubexp())
	case kind != Matches && re.MatchString("") && re.MatchString("any line"):
		return Pattern{}, fmt.Errorf("%s matches every line", w.text)
	}
	return Pattern{Text: w.text, Regexp: re}, nil
}
