// Package schema_test keeps adr.schema.json in step with the reader of adr.yaml.
package schema_test

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/adrvet/adrvet/analyzers"
	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/rule"
)

func compile(t *testing.T) *jsonschema.Schema {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile("adr.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

// Each map with fixed keys in the reader's source has a twin in the schema.
func TestKeys(t *testing.T) {
	var read, described []string
	files, _ := filepath.Glob("../contract/*.go")
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for n := range ast.Preorder(file) {
			if literal, ok := n.(*ast.CompositeLit); ok && types.ExprString(literal.Type) == "keys" {
				var keys []string
				for _, entry := range literal.Elts {
					keys = append(keys, strings.Trim(types.ExprString(entry.(*ast.KeyValueExpr).Key), `"`))
				}
				read = append(read, strings.Join(slices.Sorted(slices.Values(keys)), " "))
			}
		}
	}
	for queue := []*jsonschema.Schema{compile(t)}; len(queue) > 0; queue = queue[1:] {
		if s := queue[0]; len(s.Properties) > 0 {
			described = append(described, strings.Join(slices.Sorted(maps.Keys(s.Properties)), " "))
			queue = slices.AppendSeq(queue, maps.Values(s.Properties))
		} else if each, ok := s.AdditionalProperties.(*jsonschema.Schema); ok {
			queue = append(queue, each)
		}
	}
	same(t, read, described)
}

func TestRules(t *testing.T) {
	var ids, described []string
	for _, a := range analyzers.All() {
		ids = append(ids, rule.ID(a))
	}
	for _, id := range compile(t).Properties["lint"].Properties["rules"].PropertyNames.AnyOf[0].Enum.Values {
		described = append(described, id.(string))
	}
	same(t, ids, described)
}

func same(t *testing.T, code, schema []string) {
	t.Helper()
	for _, item := range code {
		if !slices.Contains(schema, item) {
			t.Errorf("the schema lacks %q", item)
		}
	}
	for _, item := range schema {
		if !slices.Contains(code, item) {
			t.Errorf("only the schema has %q", item)
		}
	}
}

// The reader also checks what a value means, which a schema cannot.
var shapeProblem = regexp.MustCompile(`must be|must hold|cannot be|unknown key|unknown contract`)

// Each value of a full adr.yaml is replaced with values of every shape. The
// schema takes what the reader takes, and refuses a shape that it refuses.
func TestShapes(t *testing.T) {
	schema := compile(t)
	data, err := os.ReadFile("testdata/full.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var config map[string]any
	if err := yaml.Unmarshal(data, &config); err != nil {
		t.Fatal(err)
	}
	if problems := contract.Parse("adr.yaml", data).Problems; len(problems) > 0 {
		t.Fatal(problems)
	}
	compare := func(path string, value any) {
		text, err := json.Marshal(config) // JSON is YAML too
		if err != nil {
			t.Fatal(err)
		}
		invalid := schema.Validate(config)
		problems := contract.Parse("adr.yaml", text).Problems
		if len(problems) == 0 && invalid != nil {
			t.Errorf("%s: only the schema refuses %v", path, value)
		}
		for _, p := range problems {
			if invalid == nil && shapeProblem.MatchString(p.Message) {
				t.Errorf("%s: only the reader refuses %v: %s", path, value, p.Message)
			}
		}
	}
	type object = map[string]any
	shapes := []any{
		nil, "word", 7, true,
		[]any{"word"}, []any{1, 2}, []any{[]any{1}},
		object{"word": "word"}, object{"word": object{"a": 1}},
	}
	var vary func(path string, parent object)
	vary = func(path string, parent object) {
		for _, key := range slices.Sorted(maps.Keys(parent)) {
			original := parent[key]
			for _, shape := range shapes {
				parent[key] = shape
				compare(path+key, shape)
			}
			parent[key] = original
			compare(path+key, original)
			if child, ok := original.(object); ok && key != "rules" { // the reader leaves their names to a rule
				vary(path+key+".", child)
			}
		}
	}
	vary("", config)
}
