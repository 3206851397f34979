package literal_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/adrvet/adrvet/internal/constraint/literal"
)

// Whatever the alignment and the other expressions, a text that matches is never passed over.
func TestFindMissesNothing(t *testing.T) {
	cases := []struct{ expr, text string }{
		{`cdn\.example\.com/assets`, "cdn.example.com/assets"},
		{`(?i)select \* from`, "SELECT * From"},
		{`APP_(JWT|SIGNING)_SECRET`, "APP_JWT_SECRET"},
		{`(maybe so)?certain`, "certain"},
		{`(never){0,2}always|sometimes`, "always"},
		{`café au lait`, "café au lait"},
		{`eval`, "eval"},
	}
	var exprs []*regexp.Regexp
	for _, c := range cases {
		exprs = append(exprs, regexp.MustCompile(c.expr))
		finder := literal.New(exprs)
		for want, c := range cases[:len(exprs)] {
			for margin := range 10 {
				found := false
				finder.Find(strings.Repeat(" ", margin)+c.text, func(expr, _ int) bool {
					found = expr == want
					return !found
				})
				if !found {
					t.Errorf("%s is missed at offset %d, among %d expressions", c.expr, margin, len(exprs))
				}
			}
		}
	}
}

func TestWordless(t *testing.T) {
	for expr, want := range map[string]bool{`\d+`: true, `abc`: true, `long enough|x`: true, `\bword\b`: false} {
		if got := literal.New([]*regexp.Regexp{regexp.MustCompile(expr)}).Wordless() != nil; got != want {
			t.Errorf("%s: wordless = %t", expr, got)
		}
	}
}
