package suggest

import (
	"strings"
	"testing"
)

func TestHint(t *testing.T) {
	for _, test := range []struct{ word, choices, want string }{
		{"acepted", "excepted accepted", `did you mean "accepted"?`},
		{"DRAFT", "draft", `did you mean "draft"?`},
		{"cat", "car cap", `did you mean "car"?`},
		{"x", "a b c", "use a, b or c"},
		{"done", "draft", "use draft"},
		{"done", "", "adr.yaml declares none"},
		{"done", "a b c d e f g h i j k l m n", "use a, b, c, d, e, f, g, h, i, j, k, l or one of 2 more"},
	} {
		if got := Hint(test.word, strings.Fields(test.choices)); got != test.want {
			t.Errorf("Hint(%q, %q) = %q, want %q", test.word, test.choices, got, test.want)
		}
	}
}

func TestCount(t *testing.T) {
	for n, want := range []string{"0 records", "1 record", "2 records"} {
		if got := Count(n, "record"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
