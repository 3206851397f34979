package settings

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// sketch prints a tree, with the line of each key.
func sketch(v *node.Value) string {
	var parts []string
	for _, item := range v.Items {
		parts = append(parts, sketch(item))
	}
	for _, f := range v.Fields {
		parts = append(parts, fmt.Sprintf("%s@%d=%s", f.Key, f.Pos.Line, sketch(f.Value)))
	}
	if parts == nil {
		return v.Text
	}
	return v.Text + "(" + strings.Join(parts, " ") + ")"
}

var samples = []struct{ file, text, want string }{
	{"a.json", "\ufeff{\r\n// why\r\n\"a\": [1, \"b\\n\",],\r\n\"c\": 1, \"c\": null} // end", "(a@3=(1 b\n) c@4=)"},
	{"a.json", "{\n  \"a\": 1\n  \"b\": 2}", "a.json:3:3: invalid JSON"},
	{"a.json", strings.Repeat("[", 300) + strings.Repeat("]", 300), "a.json:1:202: JSON is nested deeper"},
	{"a.yml", "a: 1\n---\nb: |\n  ---\n--- # third\nc: 2", "(a@1=1)(b@3=---\n)(c@6=2)"},
	{"a.yml", "%YAML 1.1\n---\na: 1", "(a@3=1)"},
	{"a.yml", "a: 1\n---\nb: 1\nb: 2", "a.yml:4:1: duplicate key"},
	{"a.toml", "[a]\nb.c = 010.5x", "a.toml:2:1: invalid TOML"},
	{"a.toml", "[a]\nb.c = true", "(a@1=(b@2=(c@2=true)))"},
	{
		"a.csproj", "<?xml version=\"1.0\" encoding=\"utf-16\"?>\n<P s=\"x\">\n<G>1</G><!-- <G/> -->\n<G c=\"y\"> 2 </G></P>",
		"(P@2=(s@2=x G@3=(1 2(c@4=y))))",
	},
	{"a.xml", "<a>\n<b></a>", "a.xml:2:4: invalid XML"},
}

func TestDocuments(t *testing.T) {
	for _, test := range samples {
		documents, err := Documents(source.Decode(test.file, []byte(test.text)))
		got := ""
		for _, document := range documents {
			got += sketch(document)
		}
		if got != test.want && (err == nil || !strings.HasPrefix(err.Error(), test.want)) {
			t.Errorf("%q: got %q and %v, want %q", test.text, got, err, test.want)
		}
	}
}

func FuzzDocuments(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.json", "a.yaml", "a.toml", "a.xml"} {
			root, err := Parse(source.Decode(name, []byte(text)))
			if fault, ok := errors.AsType[*Fault](err); root == nil && (!ok || !fault.Pos.IsValid()) {
				t.Fatalf("%s gives neither a tree nor a position: %v", name, err)
			}
		}
	})
}
