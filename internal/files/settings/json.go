package settings

import (
	"fmt"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

func parseJSON(f *source.File) (*node.Value, error) {
	if len(f.Text) > disk.MaxConfig {
		return nil, &Fault{Pos: f.Pos(0), Message: "JSON is " + disk.TooLarge(disk.MaxConfig).Error()}
	}
	parsed, err := hujson.Parse([]byte(f.Text + "\n")) // it wants a line end after a comment
	if err != nil {
		return nil, jsonFault(f, err)
	}
	return convertJSON(f, parsed, 0)
}

// jsonFault reads "hujson: line 3, column 5: why".
func jsonFault(f *source.File, err error) *Fault {
	where, why, _ := strings.Cut(strings.TrimPrefix(err.Error(), "hujson: "), ": ")
	line, column := 1, 1
	_, _ = fmt.Sscanf(where, "line %d, column %d", &line, &column) // failing that, the start will do
	return &Fault{Pos: f.Pos(min(f.LineStart(line)+column-1, len(f.Text))), Message: "invalid JSON: " + why}
}

func convertJSON(f *source.File, from hujson.Value, depth int) (*node.Value, error) {
	v := &node.Value{Pos: f.Pos(from.StartOffset)}
	if depth > maxDepth {
		return nil, &Fault{Pos: v.Pos, Message: fmt.Sprintf("JSON is nested deeper than the limit of %d levels", maxDepth)}
	}
	switch from := from.Value.(type) {
	case hujson.Literal:
		if from.Kind() != 'n' {
			v.Kind, v.Text, v.Plain = node.Scalar, from.String(), from.Kind() != '"'
		}
	case *hujson.Array:
		v.Kind, v.Flow = node.List, true
		for _, element := range from.Elements {
			item, err := convertJSON(f, element, depth+1)
			if err != nil {
				return nil, err
			}
			v.Items = append(v.Items, item)
		}
	case *hujson.Object:
		v.Kind, v.Flow = node.Map, true
		index := map[string]int{}
		for _, member := range from.Members {
			value, err := convertJSON(f, member.Value, depth+1)
			if err != nil {
				return nil, err
			}
			name, _ := member.Name.Value.(hujson.Literal) // a name is a string
			field := node.Field{Key: name.String(), Pos: f.Pos(member.Name.StartOffset), Value: value}
			if i, isRepeat := index[field.Key]; isRepeat {
				v.Fields[i] = field // the last one stands, as in Node
				continue
			}
			index[field.Key] = len(v.Fields)
			v.Fields = append(v.Fields, field)
		}
	}
	return v, nil
}
