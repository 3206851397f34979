package node

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/records/source"
)

// TOML parses f.Text[start:end], which begins a line. The value is nil when
// there is a problem.
func TOML(f *source.File, start, end int) (*Value, []Problem) {
	if end-start > disk.MaxConfig {
		return nil, []Problem{{Pos: f.Pos(start), Message: "TOML is " + disk.TooLarge(disk.MaxConfig).Error()}}
	}
	data := []byte(f.Text[start:end])
	p := tomlParser{file: f, start: start}
	root := &Value{Kind: Map, Pos: f.Pos(start)}
	table := root
	var parser unstable.Parser
	parser.Reset(data)
	for p.keys <= maxKeys && parser.NextExpression() {
		switch expr := parser.Expression(); expr.Kind {
		case unstable.Table:
			table = p.descend(root, expr)
		case unstable.ArrayTable:
			list := p.descend(root, expr)
			table = &Value{Kind: Map, Pos: f.Pos(p.lastKey)}
			list.Kind = List
			list.Items = append(list.Items, table)
		default:
			p.assign(table, expr)
		}
	}
	if p.keys > maxKeys {
		message := fmt.Sprintf("TOML has more than the limit of %d keys", maxKeys)
		return nil, []Problem{{Pos: f.Pos(p.lastKey), Message: message}}
	}
	// The decoder checks what the parser does not, such as duplicate keys.
	if err := toml.Unmarshal(data, new(any)); err != nil {
		line := f.Pos(start).Line
		if located, ok := errors.AsType[*toml.DecodeError](err); ok {
			row, _ := located.Position()
			line += row - 1
		}
		message := "invalid TOML: " + strings.TrimPrefix(err.Error(), "toml: ")
		return nil, []Problem{{Pos: f.Pos(f.LineStart(line)), Message: message}}
	}
	return root, nil
}

// maxKeys is low because the decoder takes quadratic time in it.
const maxKeys = 10_000

type tomlParser struct {
	file    *source.File
	start   int
	keys    int
	lastKey int // offset of the last key read
}

// descend returns the value that a dotted key names, creating it if need be.
func (p *tomlParser) descend(v *Value, expr *unstable.Node) *Value {
	for keys := expr.Key(); p.keys <= maxKeys && keys.Next(); p.keys++ {
		if v.Is(List) && len(v.Items) > 0 {
			v = v.Items[len(v.Items)-1]
		}
		key := string(keys.Node().Data)
		p.lastKey = p.start + int(keys.Node().Raw.Offset)
		next := v.Get(key)
		if next == nil {
			next = &Value{Kind: Map, Pos: p.file.Pos(p.lastKey)}
			v.Fields = append(v.Fields, Field{Key: key, Pos: next.Pos, Value: next})
		}
		v = next
	}
	return v
}

func (p *tomlParser) assign(table *Value, pair *unstable.Node) {
	p.fill(p.descend(table, pair), pair.Value())
}

func (p *tomlParser) fill(v *Value, n *unstable.Node) {
	if n.Raw.Length > 0 {
		v.Pos = p.file.Pos(p.start + int(n.Raw.Offset))
	}
	switch n.Kind {
	case unstable.Array:
		v.Kind = List
		v.Flow = true
		for items := n.Children(); items.Next(); {
			item := &Value{Pos: v.Pos}
			p.fill(item, items.Node())
			v.Items = append(v.Items, item)
		}
	case unstable.InlineTable:
		v.Kind = Map
		v.Flow = true
		for pairs := n.Children(); pairs.Next(); {
			p.assign(v, pairs.Node())
		}
	default:
		v.Kind = Scalar
		v.Text = string(n.Data)
	}
}
