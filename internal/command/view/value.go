package view

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/adrvet/adrvet/records/node"
)

// A Value is a field's value. It encodes in file order, with each scalar as the
// string that was written, since 010 and 1234e56 are not numbers in a record.
type Value struct{ node *node.Value }

// MarshalJSON implements [json.Marshaler].
func (v Value) MarshalJSON() ([]byte, error) {
	var out bytes.Buffer
	encode(&out, v.node)
	return out.Bytes(), nil
}

func encode(out *bytes.Buffer, v *node.Value) {
	switch {
	case v.Is(node.Scalar):
		encoder := json.NewEncoder(out)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(v.Text) // a string always encodes
	case v.Is(node.List):
		out.WriteByte('[')
		for i, item := range v.Items {
			out.WriteString(strings.Repeat(",", min(i, 1)))
			encode(out, item)
		}
		out.WriteByte(']')
	case v.Is(node.Map):
		out.WriteByte('{')
		for i, f := range v.Fields {
			out.WriteString(strings.Repeat(",", min(i, 1)))
			encode(out, &node.Value{Kind: node.Scalar, Text: f.Key})
			out.WriteByte(':')
			encode(out, f.Value)
		}
		out.WriteByte('}')
	default:
		out.WriteString("null")
	}
}

func verbatim(v *node.Value) string {
	if v == nil {
		return ""
	}
	return v.Text
}

// lines lays a value out much as YAML would, without quotes.
func lines(v *node.Value) []string {
	var all []string
	hang := func(first string, body []string) {
		for _, line := range body {
			all, first = append(all, first+line), "  "
		}
	}
	switch {
	case v.Is(node.List):
		for _, item := range v.Items {
			hang("- ", lines(item))
		}
	case v.Is(node.Map):
		for _, f := range v.Fields {
			if body := lines(f.Value); len(body) == 1 && !f.Value.Is(node.Map) {
				hang(f.Key+": ", body)
			} else {
				hang("", append([]string{f.Key + ":"}, body...))
			}
		}
	default:
		return textLines(v.String())
	}
	if short := strings.Join(v.Strings(), ", "); len(v.Items) == len(all) && len(v.Strings()) == len(all) && len(short) <= 60 {
		return []string{short}
	}
	return all
}

func textLines(text string) []string {
	return strings.Split(strings.NewReplacer("\r\n", "\n", "\t", "    ").Replace(text), "\n")
}
