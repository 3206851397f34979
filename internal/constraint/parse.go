package constraint

import (
	"cmp"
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
	verbs   = []string{string(Governs), string(Forbid), string(Require), string(Limit), string(Layers), string(Lift)}
	kindsOf = map[Verb][]Kind{
		Forbid:  {Import, Dependency, Module, Use, Code, File, Text, Setting, Cycles},
		Require: {Import, Dependency, Module, Use, Code, File, Text, Setting, Value, Members, Matches, Implements},
		Limit:   {Imports, Modules},
	}
	keywords = []string{"in", "except", "with"}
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
	if c.IsAboutImports() {
		c.doubt = nameInComment(comment)
	}
	if p.fault != nil {
		return nil, cmp.Or(c.doubt, p.fault)
	}
	c.Reason = strings.TrimSpace(strings.TrimPrefix(comment.text, "#"))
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
		c.In = p.places(c, verb)
		p.exceptions(c)
	case Forbid, Require:
		p.check(c)
	case Limit:
		p.limit(c)
	case Layers:
		p.layers(c, verb)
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
	case c.Kind == Setting:
		return fmt.Sprintf("write %s setting KEY [= VALUE] [in PLACE...] [except PLACE...] [with tests]", c.Verb)
	case c.Kind == Cycles:
		return "write forbid cycles among PLACE... [except PLACE...] [with tests]"
	case c.Verb == Limit:
		return fmt.Sprintf("write limit %s to THING... [in PLACE...] [except PLACE...] %s", c.Kind, optionsOf(c))
	case c.Verb == Layers:
		return "write layers PLACE > PLACE | PLACE > ... [except PLACE...] [with tests]"
	}
	return fmt.Sprintf("write %s %s THING... [in PLACE...] [except PLACE...] %s", c.Verb, c.Kind, optionsOf(c))
}

func optionsOf(c *Constraint) string {
	if c.IsAboutModules() {
		return "[with tests] [without dev]"
	}
	return "[with tests]"
}

func (p *parser) lift(c *Constraint) {
	var upstream string
	id := p.next()
	if _, isNamed := records.ParseRef(p.peek().text); isNamed { // "platform ADR-7"
		upstream, id = id.text, p.next()
	} else if owner, rest := records.CutOwner(id.text); owner != "" { // "platform/ADR-7"
		upstream, id.text = owner, rest
	}
	ref, ok := records.ParseRef(id.text)
	repeated := p.peek()
	if !ok || repeated.text == "" || Verb(repeated.text) == Lift {
		p.failf(id, "write lift, a record such as ADR-7, and then the line of that record that is to end")
		return
	}
	c.Lifts = &Lifted{Upstream: upstream, ID: id.text, Ref: ref, Line: p.constraint()}
}

// kind reads the word that follows the verb.
func (p *parser) kind(c *Constraint) word {
	kind := p.next()
	var choices []string
	for _, choice := range kindsOf[c.Verb] {
		choices = append(choices, string(choice))
	}
	if !slices.Contains(choices, kind.text) {
		p.failf(kind, "cannot %s %q; %s", c.Verb, kind.text, suggest.Hint(kind.text, choices))
	}
	c.Kind = Kind(kind.text)
	return kind
}

// check reads what follows forbid or require.
func (p *parser) check(c *Constraint) {
	kind := p.kind(c)
	if c.Kind == Cycles {
		p.cycles(c, kind)
		return
	}
	p.things(c, kind)
	if !c.IsDeclaration() {
		p.scope(c)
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

func (p *parser) limit(c *Constraint) {
	kind := p.kind(c)
	to := p.peek()
	if !p.accept("to") {
		p.failf(kind, "%s", shapeOf(c))
	}
	if !p.accept("nothing") {
		p.things(c, to)
	}
	p.scope(c)
}

func (p *parser) cycles(c *Constraint, kind word) {
	among := p.peek()
	if !p.accept("among") {
		p.failf(kind, "%s", shapeOf(c))
	}
	c.In = p.places(c, among)
	p.exceptions(c)
}

func (p *parser) layers(c *Constraint, verb word) {
	c.Kind = Layering
	for opener := verb; ; opener = p.next() {
		w := p.next()
		if w.text == "" || w.isOperator() || slices.Contains(keywords, w.text) {
			p.failf(opener, "%q must be followed by a place", opener.text)
		}
		place := p.place(w)
		if slices.ContainsFunc(c.In, func(other Place) bool { return other.Base == place.Base && other.glob == place.glob }) {
			p.failf(w, "%s is listed twice", w.text)
		}
		if opener.text != "|" {
			c.Layers = append(c.Layers, nil)
		}
		last := len(c.Layers) - 1
		c.Layers[last] = append(c.Layers[last], place)
		c.In = append(c.In, place)
		if next := p.peek().text; next != ">" && next != "|" {
			break
		}
	}
	p.exceptions(c)
	if len(c.In) < 2 && p.peek().text == "" {
		p.failf(verb, "this line could never fail, since it has one layer; %s", shapeOf(c))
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
