package cite

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

func TestFold(t *testing.T) {
	for text, want := range map[string]words{
		"":                    " ",
		"See (**ADR-7**), so": " see | adr 7 | , so ",
		"Proposé":             " proposé ",
		"提案中":                 " 提 案 中 ",
	} {
		if got := fold(text); got != want {
			t.Errorf("fold(%q) = %q, want %q", text, got, want)
		}
	}
}

// A misspelt name would match nothing, and say nothing.
func TestCodeNamesEveryListAndNoOther(t *testing.T) {
	use := regexp.MustCompile(`(?:\.(?:is|has|endsIn|cut|describes|hasAside)\(|\blist\(|inFolder\([\w.]+, )` +
		`"(?P<list>[a-z ]+)"\)`)
	files, _ := filepath.Glob("*.go") // the pattern is valid
	used := map[list]bool{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, groups := range use.FindAllSubmatch(text, -1) {
			name := list(groups[use.SubexpIndex("list")])
			used[name] = true
			if name.phrases() == nil {
				t.Errorf("%s names the list %q, which words.txt lacks", file, name)
			}
		}
	}
	for name := range phrasesByList() {
		if !used[name] {
			t.Errorf("nothing uses the list %q", name)
		}
	}
}
