package constraint

import (
	"strings"
	"testing"
)

func TestPlacesIn(t *testing.T) {
	for text, want := range map[string]string{
		"api":                          "api",
		"api, src/{a,b}/**":            "api src/{a,b}/**",
		"- `api`: the routes\n- db/x.": "api db/x",
		"the api team":                 "",
	} {
		if got := strings.Join(placesIn(text), " "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
