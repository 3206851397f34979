package cite

import "testing"

func TestExample(t *testing.T) {
	shop := newShop(t)
	for _, test := range []struct {
		file, text string
		want       bool
	}{
		{"a.md", "An id, e.g. the record ADR-9", true},
		{"a.md", "Ids look like ADR-8 or ADR-9", true},
		{"a.md", `For example "see ADR-9"`, true},
		{"a.md", "ADR-9 is just an example", true},
		{"a.md", "ADR-9 does not exist", true},
		{"a.md", "ADR-9, etc.", true},
		{"a.go", `// returns "ADR-9"`, true},
		{"check_adr_links.py", "# skips `ADR-9`", true},
		{"a.go", "print(\"ADR-%04d\")\n// ADR-9", true},

		{"a.md", "We follow ADR-9", false},
		{"a.md", "Ids such as ours are opaque, see ADR-9", false},
		{"a.md", "It works like the cache of ADR-9", false},
		{"a.go", `// see "ADR-9"`, false},
		{"a.go", `fail("ADR-9")`, false},
		{"a.py", `"""ADR-9"""`, false},
		{"a.py", "# keeps `ADR-9`", false},
	} {
		citations := readText(shop, test.file, test.text).Citations
		if len(citations) == 0 {
			t.Errorf("%s: %q has no citation", test.file, test.text)
			continue
		}
		if got := citations[len(citations)-1].Example(); got != test.want {
			t.Errorf("%s: Example in %q = %v, want %v", test.file, test.text, got, test.want)
		}
	}
}

func TestNumbersThatATestMakesUp(t *testing.T) {
	shop := newShop(t)
	for text, madeUp := range map[string]bool{
		`write("has ADR-9") // ADR-9`: true,
		`write("# ADR-1") // ADR-1`:   true,
		`record(0999) // ADR-999`:     true,

		`// ADR-999`:                    false,
		`fail("breaks ADR-1") // ADR-1`: false,
		`retry(9) // ADR-9`:             false,
		`sleep(9990) // ADR-999`:        false,
	} {
		if got := len(readText(shop, "a_test.go", text).Citations) == 0; got != madeUp {
			t.Errorf("in %q, made up = %v, want %v", text, got, madeUp)
		}
	}
}
