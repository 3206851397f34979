package pattern_test

import (
	"testing"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
)

func TestGroupTakesTheAlternativeThatMatched(t *testing.T) {
	number := pattern.New(`#(?P<digits>\d+)|no\. (?P<digits>\d+)|none`)
	for text, want := range map[string]string{"see #7": "7", "see no. 8": "8", "none": "", "no match": ""} {
		m, _ := number.Find(text)
		if got := m.Group("digits"); got != want {
			t.Errorf("%q has the digits %q, want %q", text, got, want)
		}
	}
}
