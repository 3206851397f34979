package node

import (
	"errors"
	"fmt"
	"go/token"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/records/source"
)

// Limits on a YAML document, far above real use.
const (
	maxDepth  = 64
	maxValues = 200_000 // with every alias expanded
)

// YAML parses f.Text[start:end], which begins a line. The value is nil when the
// text cannot be read at all; a duplicate key is a problem, and the first stands.
func YAML(f *source.File, start, end int) (*Value, []Problem) {
	p := yamlParser{file: f, firstLine: f.Pos(start).Line, anchors: map[*yaml.Node]anchor{}}
	if end-start > disk.MaxConfig {
		return nil, []Problem{{Pos: f.Pos(start), Message: "YAML is " + disk.TooLarge(disk.MaxConfig).Error()}}
	}
	text := f.Text[start:end]
	doc, err := decode(text)
	if err != nil {
		return nil, []Problem{p.explain(text, err)}
	}
	if len(doc.Content) == 0 {
		return &Value{Pos: f.Pos(start)}, nil
	}
	value := p.convert(doc.Content[0], 0)
	if p.refusal != nil {
		return nil, []Problem{*p.refusal}
	}
	return value, p.problems
}

// yaml.v3 counts these as line ends, and editors do not.
var oddBreaks = []string{"\r", "\u0085", "\u2028", "\u2029"}

func decode(text string) (*yaml.Node, error) {
	for _, odd := range oddBreaks {
		text = strings.ReplaceAll(text, odd, " ")
	}
	var doc yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	err := decoder.Decode(&doc)
	for err == nil {
		var next yaml.Node
		err = decoder.Decode(&next)
		if err == nil && len(next.Content) > 0 && next.Content[0].Tag != "!!null" {
			err = errors.New("a second document follows the first")
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return &doc, err
}

// An anchor is a value that aliases may repeat, with the number of values in it.
type anchor struct {
	value *Value
	size  int
}

type yamlParser struct {
	file      *source.File
	firstLine int
	anchors   map[*yaml.Node]anchor
	size      int
	problems  []Problem
	refusal   *Problem // the first limit that was passed

	line, column, offset int // the last position found, so that a long line is walked once
}

func (p *yamlParser) pos(n *yaml.Node) token.Position {
	if n.Line != p.line || n.Column < p.column {
		p.line, p.column = n.Line, 1
		p.offset = p.file.LineStart(p.firstLine + n.Line - 1)
	}
	for ; p.column < n.Column; p.column++ {
		_, width := utf8.DecodeRuneInString(p.file.Text[p.offset:])
		p.offset += width
	}
	return p.file.Pos(p.offset)
}

func (p *yamlParser) refuse(pos token.Position, format string, args ...any) {
	if p.refusal == nil {
		p.refusal = &Problem{Pos: pos, Message: fmt.Sprintf(format, args...)}
	}
}

func (p *yamlParser) convert(n *yaml.Node, depth int) *Value {
	v := &Value{Pos: p.pos(n), Flow: n.Style&yaml.FlowStyle != 0}
	before := p.size
	p.size += 1 + p.anchors[n.Alias].size
	switch {
	case depth > maxDepth:
		p.refuse(v.Pos, "YAML is nested deeper than the limit of %d levels", maxDepth)
	case p.size > maxValues:
		p.refuse(v.Pos, "YAML expands past the limit of %d values, counting each alias in full", maxValues)
	case n.Kind == yaml.AliasNode:
		if target, done := p.anchors[n.Alias]; done {
			alias := *target.value
			alias.Pos = v.Pos
			alias.Plain = false
			return &alias
		}
		p.refuse(v.Pos, "YAML alias *%s contains itself", n.Value)
	case n.Kind == yaml.SequenceNode:
		v.Kind = List
		for _, item := range n.Content {
			v.Items = append(v.Items, p.convert(item, depth+1))
		}
	case n.Kind == yaml.MappingNode:
		v.Kind = Map
		v.Fields = p.fields(n, depth+1)
	case n.Tag != "!!null":
		v.Kind = Scalar
		v.Text = n.Value
		v.Plain = n.Style == 0
	}
	if n.Anchor != "" {
		p.anchors[n] = anchor{value: v, size: p.size - before}
	}
	return v
}

func (p *yamlParser) fields(n *yaml.Node, depth int) []Field {
	var fields, merged []Field
	seen := map[string]bool{}
	for i := 0; i+1 < len(n.Content) && p.refusal == nil; i += 2 {
		key := n.Content[i]
		field := Field{Key: key.Value, Pos: p.convert(key, depth).Pos, Value: p.convert(n.Content[i+1], depth)}
		switch {
		case key.Tag == "!!merge":
			for _, from := range field.Value.Each() {
				merged = append(merged, from.Fields...)
			}
		case seen[field.Key]:
			message := fmt.Sprintf("duplicate key %q; keep one", field.Key)
			p.problems = append(p.problems, Problem{Pos: field.Pos, Message: message})
		default:
			seen[field.Key] = true
			fields = append(fields, field)
		}
	}
	for _, field := range merged {
		if !seen[field.Key] {
			seen[field.Key] = true
			fields = append(fields, field)
		}
	}
	return fields
}

var (
	errorPrefix = pattern.New(`^yaml: (?:line (?P<line>\d+): )?`) // "yaml: line 3: "
	bareStar    = pattern.New(`[:,\[-]\s*\*\s*($|[,\]#])`)        // "capability: *"
)

// explain finds the line at fault. yaml.v3 often names the start of the
// enclosing block instead, so take the line after the longest prefix that parses.
func (p *yamlParser) explain(text string, err error) Problem {
	line := 1
	if m, ok := errorPrefix.Find(err.Error()); ok {
		line, _ = strconv.Atoi(m.Group("line"))
	}
	budget := 2 * disk.MaxConfig // the bytes that the search may parse
	for end := len(text); end > 0 && budget > 0; budget -= end {
		end = source.LineBegin(text, end-1)
		if _, err := decode(text[:end]); err == nil {
			line = strings.Count(text[:end], "\n") + 1
			break
		}
	}
	line += p.firstLine - 1
	message := "invalid YAML: " + errorPrefix().ReplaceAllString(err.Error(), "")
	switch text := p.file.Line(line); {
	case bareStar.Matches(text):
		message += `; quote the star, as "*"`
	case strings.HasPrefix(strings.TrimLeft(text, " "), "\t"):
		message += "; indent with spaces, not tabs"
	case strings.Contains(text, ":\u00a0"):
		message += "; put an ordinary space after the colon, not a no-break one"
	case strings.Count(text, ": ") > 1:
		message += `; quote a value that holds ": "`
	}
	return Problem{Pos: p.file.Pos(p.file.LineStart(line)), Message: message}
}
