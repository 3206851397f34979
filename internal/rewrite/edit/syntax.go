package edit

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
)

// A syntax is how YAML or TOML spells a value.
type syntax struct {
	assign string // between a key and its value
	scalar func(string) string
}

var (
	yaml = syntax{assign: ": ", scalar: yamlScalar}
	toml = syntax{assign: " = ", scalar: Quote}
)

func (s syntax) isYAML() bool { return s.assign == yaml.assign }

// Render writes a map as a YAML document.
func Render(m *node.Value) string { return strings.TrimPrefix(block(m, ""), "\n") + "\n" }

// plainText matches what YAML reads as text without quotes: "ADR-7#Scope", but not "PR #612" or "0123".
var plainText = lazy.Regexp(`^\pL(?:[ :#]?[\pL\pN_./()'+-])*$`)

// Some YAML readers take these for a boolean or for null.
var reservedWords = []string{"y", "n", "yes", "no", "on", "off", "true", "false", "null"}

// yamlScalar quotes text only if it must.
func yamlScalar(text string) string {
	isReserved := slices.Contains(reservedWords, strings.ToLower(text))
	hasMarker := markerEscapes.Replace(text) != text
	if plainText().MatchString(text) && !isReserved && !hasMarker {
		return text
	}
	return Quote(text)
}

// directive is the word that opens a waiver or marks the index.
const directive = "adrvet:"

// markerEscapes keeps a user's text from being read as a directive or a prompt.
var markerEscapes = strings.NewReplacer(directive, `adrvet\u003A`, records.PromptMark, `TODO(adrvet)\u003A`)

// bareKey matches a TOML key that needs no quotes: superseded_by, but not "see also".
var bareKey = lazy.Regexp(`^[A-Za-z_][\w-]*$`)

func (s syntax) key(key string) string {
	if !s.isYAML() && bareKey().MatchString(key) {
		return key
	}
	return s.scalar(key)
}

// TOMLKey writes a key of a TOML table.
func TOMLKey(key string) string { return toml.key(key) }

// Quote writes a string with only the escapes that YAML and TOML share.
func Quote(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
		case unicode.IsPrint(r) && r != unicode.ReplacementChar:
			out.WriteRune(r)
		case r <= 0xFFFF:
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			fmt.Fprintf(&out, `\U%08X`, r)
		}
	}
	return `"` + markerEscapes.Replace(out.String()) + `"`
}

// inline writes a value on one line.
func (s syntax) inline(v *node.Value) string {
	var parts []string
	for _, item := range v.Items {
		parts = append(parts, s.inline(item))
	}
	for _, f := range v.Fields {
		parts = append(parts, s.key(f.Key)+s.assign+s.inline(f.Value))
	}
	switch {
	case v.Kind == node.List:
		return "[" + strings.Join(parts, ", ") + "]"
	case v.Kind == node.Map:
		return "{" + strings.Join(parts, ", ") + "}"
	case v.Plain:
		return v.Text
	}
	return s.scalar(v.Text)
}

// isBlock reports whether a value is a list or map with a line for each entry.
func isBlock(v *node.Value) bool { return !v.Flow && len(v.Items)+len(v.Fields) > 0 }

// block writes what follows a YAML key's colon, with each line at an indent.
func block(v *node.Value, indent string) string {
	if !isBlock(v) {
		return " " + yaml.inline(v)
	}
	var out strings.Builder
	for _, item := range v.Items {
		out.WriteString("\n" + indent + "- " + strings.TrimLeft(block(item, indent+"  "), "\n "))
	}
	for _, f := range v.Fields {
		out.WriteString("\n" + indent + yaml.key(f.Key) + ":" + block(f.Value, indent+"  "))
	}
	return out.String()
}
