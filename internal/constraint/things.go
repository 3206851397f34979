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

// things reads the list that follows a line's kind.
func (p *parser) things(c *Constraint, kind word) {
	things := p.list(kind)
	for i, thing := range things {
		standsBetween := i > 0 && i < len(things)-1
		if standsBetween && slices.Contains(mistakenForIn, thing.text) {
			p.failf(thing, `%q cannot stand here; did you mean "in"?`, thing.text)
		}
		if err := p.addThing(c, thing); err != nil {
			p.failf(thing, "%v", err)
		}
	}
}

func (p *parser) addThing(c *Constraint, w word) error {
	var err error
	switch c.Kind {
	case Import, Dependency, Module:
		var pkg Package
		pkg, err = newPackage(p.root, w.value())
		c.Packages = append(c.Packages, pkg)
	case File:
		var place Place
		place, err = NewPlace(p.root, w.value())
		c.Files = append(c.Files, place)
	case Text, Matches:
		var pattern Pattern
		pattern, err = newPattern(c.Kind, w)
		c.Patterns = append(c.Patterns, pattern)
	default:
		var name Name
		name, err = newName(p.root, w.value())
		c.Names = append(c.Names, name)
	}
	if nearest := suggest.Nearest(w.text, keywords); err != nil && nearest != "" {
		return fmt.Errorf("%w; did you mean %q?", err, nearest)
	}
	return err
}

func newPattern(kind Kind, w word) (Pattern, error) {
	var expr string
	switch {
	case len(w.text) > MaxPattern:
		return Pattern{}, fmt.Errorf("this pattern is longer than the limit of %d bytes", MaxPattern)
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
	case kind == Text && re.MatchString("") && re.MatchString("any line"):
		return Pattern{}, fmt.Errorf("%s matches every line", w.text)
	}
	return Pattern{Text: w.text, Regexp: re}, nil
}
