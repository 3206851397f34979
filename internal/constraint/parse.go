package constraint

import (
	"fmt"
	goparser "go/parser"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records"
)

// The limits on what a record may ask.
const (
	MaxLines   = 1000 // constraints in one record
	MaxLine    = 4000 // bytes in a line
	MaxPattern = 1000 // bytes in a string or a pattern
)

var (
	verbs        = []string{string(Governs), string(Forbid), string(Require), string(Lift)}
	placedKinds  = []string{string(Import), string(Dependency), string(Module), string(Use), string(File), string(Text)}
	requireKinds = []string{string(Value), string(Members), string(Matches), string(Implements)}
	keywords     = []string{"in", "except", "with"}
)

// parseLine reads one line, whose places start at the folder root. A blank line or a comment gives nothing.
func parseLine(root, line string) (*Constraint, *fault) {
	if len(line) > MaxLine {
		return nil, &fault{message: fmt.Sprintf("this line is longer than the limit of %d bytes", MaxLine)}
	}
	words, comment, f := split(line)
	if len(words) == 0 {
		return nil, f
	}
	p := &parser{root: root, line: line, words: words}
	c := p.constraint()
	if p.fault != nil {
		return nil, p.fault
	}
	c.Reason = comment
	return c, nil
}

// A parser keeps its first fault, and from then on acts as if the line had ended.
type parser struct {
	root  string
	line  string
	words []word // those that are left
	fault *fault
}

func (p *parser) peek() word {
	if len(p.words) == 0 {
		return word{}
	}
	return p.words[0]
}

func (p *parser) next() word {
	w := p.peek()
	p.words = p.words[min(1, len(p.words)):]
	return w
}

func (p *parser) accept(text string) bool {
	found := p.peek().text == text
	if found {
		p.next()
	}
	return found
}

func (p *parser) failf(at word, format string, args ...any) {
	if p.fault == nil {
		p.fault = &fault{offset: at.offset, message: fmt.Sprintf(format, args...)}
	}
	p.words = nil
}

// rest returns the text of the words that are left.
func (p *parser) rest() string {
	if len(p.words) == 0 {
		return ""
	}
	return p.line[p.words[0].offset:p.words[len(p.words)-1].end()]
}

func (p *parser) constraint() *Constraint {
	c := &Constraint{Text: p.rest()}
	var texts []string
	for _, w := range p.words {
		texts = append(texts, w.text)
	}
	c.key = strings.Join(texts, " ")

	verb := p.next()
	switch c.Verb = Verb(verb.text); c.Verb {
	case Governs:
		c.In = p.places(verb)
		p.exceptions(c)
	case Forbid, Require:
		p.check(c)
	case Lift:
		p.lift(c)
	default:
		p.failf(verb, "a constraint cannot begin with %q; %s", verb.text, suggest.Hint(verb.text, verbs))
	}
	if extra := p.peek(); extra.text != "" {
		p.failf(extra, "%q cannot stand here; %s", extra.text, shapeOf(c))
	}
	return c
}

// shapeOf says how a line of this kind is written.
func shapeOf(c *Constraint) string {
	switch {
	case c.Verb == Governs:
		return "write governs PLACE... [except PLACE...]"
	case c.Kind == Value:
		return "write require value NAME = CONSTANT"
	case c.Kind == Members:
		return "write require members NAME = ITEM, ..."
	case c.Kind == Matches:
		return "write require matches /PATTERN/ in PLACE... = ITEM, ..."
	case c.Kind == Implements:
		return "write require implements TYPE INTERFACE"
	}
	return fmt.Sprintf("write %s %s THING... [in PLACE...] [except PLACE...] [with tests]", c.Verb, c.Kind)
}

func (p *parser) lift(c *Constraint) {
	id := p.next()
	ref, ok := records.ParseRef(id.text)
	repeated := p.peek()
	if !ok || repeated.text == "" || Verb(repeated.text) == Lift {
		p.failf(id, "write lift, a record such as ADR-7, and then the line of that record that is to end")
		return
	}
	c.Lifts = &Lifted{ID: id.text, Ref: ref, Line: p.constraint()}
}

// check reads what follows forbid or require.
func (p *parser) check(c *Constraint) {
	kinds := placedKinds
	if c.Verb == Require {
		kinds = slices.Concat(placedKinds, requireKinds)
	}
	kind := p.next()
	if !slices.Contains(kinds, kind.text) {
		p.failf(kind, "cannot %s %q; %s", c.Verb, kind.text, suggest.Hint(kind.text, kinds))
		return
	}
	c.Kind = Kind(kind.text)
	p.things(c, kind)
	if !c.IsDeclaration() {
		if in := p.peek(); p.accept("in") {
			c.In = p.places(in)
		}
		p.exceptions(c)
	}

	wellFormed := true
	switch c.Kind {
	case Value:
		wellFormed = len(c.Names) == 1 && p.accept("=") && p.constant(c)
	case Members:
		wellFormed = len(c.Names) == 1 && p.accept("=") && p.items(c)
	case Matches:
		wellFormed = len(c.Patterns) == 1 && p.accept("=") && p.items(c)
	case Implements:
		wellFormed = len(c.Names) == 2
	}
	if !wellFormed {
		p.failf(kind, "%s", shapeOf(c))
	}
}

// list reads the words up to the next keyword. There must be one after the word that opens the list.
func (p *parser) list(opener word) []word {
	var list []word
	for w := p.peek(); w.text != "" && w.text != "=" && !slices.Contains(keywords, w.text); w = p.peek() {
		if p.next().text != "," {
			list = append(list, w)
		}
	}
	if list == nil {
		p.failf(opener, "%q must be followed by what it is about", opener.text)
	}
	return list
}

func (p *parser) places(opener word) []Place {
	var places []Place
	for _, w := range p.list(opener) {
		place, err := NewPlace(p.root, w.value())
		if err != nil {
			p.failf(w, "%v", err)
		}
		places = append(places, place)
	}
	return places
}

// exceptions reads "except PLACE..." and "with tests".
func (p *parser) exceptions(c *Constraint) {
	if except := p.peek(); p.accept("except") {
		c.Except = p.places(except)
	}
	if with := p.peek(); c.Verb != Governs && p.accept("with") {
		c.WithTests = p.accept("tests")
		if !c.WithTests {
			p.failf(with, `"with" must be followed by "tests"`)
		}
	}
}

func (p *parser) constant(c *Constraint) bool {
	first := p.peek()
	c.Constant = p.rest()
	p.words = nil
	if _, err := goparser.ParseExpr(c.Constant); err != nil && c.Constant != "" {
		p.failf(first, `%s is not a Go constant, such as 12, "text" or 15*time.Second`, c.Constant)
	}
	return c.Constant != ""
}

func (p *parser) items(c *Constraint) bool {
	for p.peek().text != "" {
		item := p.next()
		separator := p.next()
		isRepeat := slices.ContainsFunc(c.Items, func(other string) bool { return Unquote(other) == item.value() })
		switch {
		case item.text == "," || item.text == "=":
			p.failf(item, "an item is missing before %q", item.text)
		case separator.text != "" && separator.text != ",":
			p.failf(separator, "a comma is missing before %s", separator.text)
		case isRepeat:
			p.failf(item, "%s is listed twice", item.text)
		}
		c.Items = append(c.Items, item.text)
	}
	return len(c.Items) > 0
}
