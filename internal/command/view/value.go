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
			if i > 0 {
				out.WriteByte(',')
			}
			encode(out, item)
		}
		out.WriteByte(']')
	case v.Is(node.Map):
		out.WriteByte('{')
		for i, f := range v.Fields {
			if i > 0 {
				out.WriteByte(',')
			}
			encode(out, &node.Value{Kind: node.Scalar, Text: f.Key})
			out.WriteByte(':')
			encode(out, f.Value)
		}
		out.WriteByte('}')
	default:
		out.WriteString("null")
	}
}

// verbatim returns a value's text with its spaces and line ends, since it may be a quotation.
func verbatim(v *node.Value) string {
	if v == nil {
		return ""
	}
	return v.Text
}

// valueLines lays a value out much as YAML would, without quotes.
func valueLines(v *node.Value) []string {
	var lines []string
	switch {
	case v.Is(node.List):
		for _, item := range v.Items {
			lines = append(lines, hangingIndent("- ", valueLines(item))...)
		}
	case v.Is(node.Map):
		for _, f := range v.Fields {
			body := valueLines(f.Value)
			if len(body) == 1 && !f.Value.Is(node.Map) {
				lines = append(lines, f.Key+": "+body[0])
			} else {
				lines = append(lines, f.Key+":")
				lines = append(lines, hangingIndent("  ", body)...)
			}
		}
	default:
		return textLines(v.String())
	}
	// A short list of one-line texts needs no bullets: "auth, billing".
	const longestInline = 60
	texts := v.Strings()
	inline := strings.Join(texts, ", ")
	isFlat := len(v.Items) == len(lines) && len(texts) == len(lines)
	if isFlat && len(inline) <= longestInline {
		return []string{inline}
	}
	return lines
}

// hangingIndent puts a prefix before the first line, and two spaces before the rest.
func hangingIndent(prefix string, lines []string) []string {
	indented := make([]string, len(lines))
	for i, line := range lines {
		indented[i] = prefix + line
		prefix = "  "
	}
	return indented
}

func textLines(text string) []string {
	return strings.Split(strings.NewReplacer("\r\n", "\n", "\t", "    ").Replace(text), "\n")
}
