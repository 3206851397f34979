package enforcedby

import (
	"go/token"
	"reflect"
	"slices"
	"testing"
)

func TestParse(t *testing.T) {
	for text, want := range map[string][]string{
		"make:lint":                            {"make:lint"},
		"`make:lint` runs in CI":               {"make:lint"},
		"make:lint, and make:vet.":             {"make:lint", "make:vet"},
		"make:lint, vet":                       {"make:lint vet"},
		"gotest:./...":                         {"gotest:./..."},
		"gotest:./a::TestA -race":              {"gotest:./a::TestA -race"},
		"gotest:./a::TestA covers it":          {"gotest:./a::TestA"},
		"pytest: a.py::test_b[two words] (CI)": {"pytest:a.py::test_b[two words]"},
		"script:check.sh --all":                {"script:check.sh --all"},
		"- make:lint\n  which CI runs\n- eyes": {"make:lint", "prose eyes"},
		"make: sure that it builds":            {"prose make: sure that it builds"},
		"None.":                                nil,
	} {
		var got []string
		for _, c := range parse(text, func(int) token.Position { return token.Position{} }) {
			if c.Kind == Prose {
				got = append(got, "prose "+c.String())
			} else {
				got = append(got, c.String())
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("parse(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestRewritingRecipes(t *testing.T) {
	for line, want := range map[string]string{
		"go vet ./... && git commit -m x": "git commit",
		"sed -i s/a/b/ x":                 "sed -i",
		"@gofmt -l -w .":                  "gofmt -l -w",
		"uv run black .":                  "run black",
		"gofmt -l .":                      "",
		"black --check .":                 "",
		"git stash list":                  "",
		`echo "now run git add"`:          "",
		"true # git add":                  "",
	} {
		rule := &makeRule{recipe: []string{line}}
		if got := rule.runs(rewrites()); got != want {
			t.Errorf("%q runs %q, want %q", line, got, want)
		}
	}
}

func TestParsePython(t *testing.T) {
	got := parsePython(`
class TestA(tests.Base,
            Generic[T]):
    """
    def test_in_a_string(): ...
    """

    async def test_method(self):
        def test_nested(): ...

# def test_in_a_comment(): ...
def test_top(client): ...
`)
	want := pyModule{"TestA": {"Base", "Generic"}, "TestA::test_method": nil, "test_top": nil}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
