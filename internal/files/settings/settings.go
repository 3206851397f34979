// Package settings reads JSON, JSON with comments, YAML, TOML and XML into one tree, whose values know their positions.
package settings

import (
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// A Format is a way to write settings.
type Format string

// The formats.
const (
	JSON Format = "JSON" // with or without comments
	YAML Format = "YAML"
	TOML Format = "TOML"
	XML  Format = "XML"
)

// extensions has those of each format. A name such as .babelrc is all extension.
var extensions = map[Format][]string{
	JSON: {".json", ".jsonc", ".code-workspace", ".webmanifest", ".babelrc", ".swcrc", ".jshintrc", ".eslintrc"},
	YAML: {".yaml", ".yml", ".clang-format", ".clang-tidy", ".yamllint", ".prettierrc"},
	TOML: {".toml"},
	XML:  {".xml", ".csproj", ".fsproj", ".vbproj", ".props", ".targets", ".nuspec", ".slnx", ".runsettings"},
}

// FormatOf returns the format of the file at a slash path, or "".
func FormatOf(file string) Format {
	extension := strings.ToLower(path.Ext(file))
	for format, list := range extensions {
		if slices.Contains(list, extension) {
			return format
		}
	}
	switch strings.ToLower(path.Base(file)) {
	case "nuget.config", "web.config", "app.config", "packages.config":
		return XML
	case "pipfile":
		return TOML
	}
	return ""
}

// A Fault is why a file cannot be read.
type Fault struct {
	Pos     token.Position
	Message string
}

func (f *Fault) Error() string { return f.Pos.String() + ": " + f.Message }

// maxDepth is the limit on nesting, far above real use.
const maxDepth = 200

// Documents parses a file in the format that its name says. Only YAML may have several. An error is a [*Fault].
func Documents(f *source.File) ([]*node.Value, error) {
	var root *node.Value
	var err error
	switch FormatOf(f.Path) {
	case YAML:
		return yamlDocuments(f)
	case TOML:
		root, err = firstProblem(node.TOML(f, 0, len(f.Text)))
	case JSON:
		root, err = parseJSON(f)
	case XML:
		root, err = parseXML(f)
	default:
		err = &Fault{Pos: f.Pos(0), Message: "this is not JSON, YAML, TOML or XML"}
	}
	if err != nil {
		return nil, err
	}
	return []*node.Value{root}, nil
}

// Parse returns the first of a file's [Documents].
func Parse(f *source.File) (*node.Value, error) {
	documents, err := Documents(f)
	if err != nil {
		return nil, err
	}
	return documents[0], nil
}

func firstProblem(v *node.Value, problems []node.Problem) (*node.Value, error) {
	if len(problems) > 0 {
		return nil, &Fault{Pos: problems[0].Pos, Message: problems[0].Message}
	}
	return v, nil
}

// yamlDocuments cuts a file before each "---" that starts a line, which in YAML can be nothing but a marker.
func yamlDocuments(f *source.File) ([]*node.Value, error) {
	starts := []int{0}
	offset, hasDirective := 0, false
	for line := range strings.Lines(f.Text) {
		rest, hasDashes := strings.CutPrefix(line, "---")
		if hasDashes && offset > 0 && !hasDirective && (rest == "" || strings.ContainsAny(rest[:1], " \t\n")) {
			starts = append(starts, offset)
		}
		hasDirective = strings.HasPrefix(line, "%") // it belongs with the marker below it
		offset += len(line)
	}

	var documents []*node.Value
	for i, end := range append(starts[1:], len(f.Text)) {
		document, err := firstProblem(node.YAML(f, starts[i], end))
		if err != nil {
			return nil, err
		}
		documents = append(documents, document)
	}
	return documents, nil
}

// At returns the value at a path of keys, or nil.
func At(v *node.Value, keys ...string) *node.Value {
	for _, key := range keys {
		v = v.Get(key)
	}
	return v
}

// Fields returns the entries of a map, and none for anything else.
func Fields(v *node.Value) []node.Field {
	if v == nil {
		return nil
	}
	return v.Fields
}
