package settings

import (
	"encoding/xml"
	"errors"
	"fmt"
	"go/token"
	"io"
	"strings"

	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// parseXML returns a map whose one key is the root element. An element's keys are its attributes and its children,
// without their namespaces. A key that is repeated has a list. An element with keys keeps any text in Text.
func parseXML(f *source.File) (*node.Value, error) {
	decoder := xml.NewDecoder(strings.NewReader(f.Text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	open := []*element{newElement(f.Pos(0))}
	for {
		pos := f.Pos(int(decoder.InputOffset()))
		next, err := decoder.Token()
		switch {
		case errors.Is(err, io.EOF):
			return open[0].Value, nil
		case err != nil:
			why := err.Error()
			if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
				why = syntax.Msg
			}
			return nil, &Fault{Pos: pos, Message: "invalid XML: " + why}
		case len(open) > maxDepth:
			return nil, &Fault{Pos: pos, Message: fmt.Sprintf("XML is nested deeper than the limit of %d levels", maxDepth)}
		}

		switch current := open[len(open)-1]; next := next.(type) {
		case xml.StartElement:
			child := newElement(pos)
			for _, attribute := range next.Attr {
				child.add(attribute.Name.Local, &node.Value{Kind: node.Scalar, Pos: pos, Text: attribute.Value})
			}
			current.add(next.Name.Local, child.Value)
			open = append(open, child)
		case xml.CharData:
			current.text.Write(next)
		case xml.EndElement:
			current.Text = strings.TrimSpace(current.text.String())
			open = open[:len(open)-1]
		}
	}
}

// An element is a value whose end has not been read yet.
type element struct {
	*node.Value
	index map[string]int // of each key in Fields
	text  strings.Builder
}

func newElement(pos token.Position) *element {
	return &element{Value: &node.Value{Kind: node.Scalar, Pos: pos}, index: map[string]int{}}
}

func (e *element) add(key string, value *node.Value) {
	e.Kind = node.Map
	i, isRepeat := e.index[key]
	if !isRepeat {
		e.index[key] = len(e.Fields)
		e.Fields = append(e.Fields, node.Field{Key: key, Pos: value.Pos, Value: value})
		return
	}
	field := &e.Fields[i]
	if !field.Value.Is(node.List) {
		field.Value = &node.Value{Kind: node.List, Pos: field.Pos, Items: []*node.Value{field.Value}}
	}
	field.Value.Items = append(field.Value.Items, value)
}
