package claim

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/engine/checktest"
)

// claimsOf returns the claims of a record with some text under its decision.
func claimsOf(t *testing.T, text string) []Claim {
	t.Helper()
	record := "# ADR-1: ...\n\nStatus: accepted\n\n## Decision\n\n" + text + "\n"
	root := checktest.Write(t, []txtar.File{{Name: "docs/adr/0001-a.md", Data: []byte(record)}})
	claims := In(Sentences(checktest.Open(t, root).Repo().Logs[0].Records[0]))
	return slices.DeleteFunc(claims, func(c Claim) bool { return c.Offset <= strings.Index(record, "Decision") })
}

func TestEachFormReadsItsExample(t *testing.T) {
	for _, f := range forms {
		claims := claimsOf(t, f.example)
		if len(claims) == 0 {
			t.Errorf("%s makes no claim", f.example)
			continue
		}
		last := claims[len(claims)-1]
		if f.kind == Replaces {
			last = claims[0] // a choice follows
		}
		clauses := last.clauses()
		text := clauses[len(clauses)-1].text
		if last.Kind != f.kind || !f.isCued(strings.ToLower(text)) || !f.pattern.Matches(text) {
			t.Errorf("%s is not read by its own form: got kind %d, want %d", f.example, last.Kind, f.kind)
		}
	}
}

func TestBansAndTheirNames(t *testing.T) {
	for text, want := range map[string]string{
		"`a` and `b` must not import `c`, `d` or `e`.":                 "[a b] [c d e] []",
		"**The domain layer** doesn’t import from the `web`\npackage.": "[domain] [web] []",
		"Tests enforce that `core` never imports `web`.":               "[core] [web] []",
		"`core` is pure. It does not import `web`.":                    "[core] [web] []",
		"- `core/` — pure logic; no imports from `web`":                "[core/] [web] []",
		"`core` must not import:\n\n- `web`":                           "[core] [web] []",
		"| Layer | Must not import |\n|---|---|\n| `core` | `web` |":   "[core] [web] []",
		"Only `store` may import `sql`.":                               "[] [sql] [store]",
		"`eval()` is banned in `web` outside `web/dev`.":               "[web] [eval()] [web/dev]",

		"It reports, but never calls `exit()`.":             "",
		"`core` never calls `a()` or `b()` twice.":          "",
		"`core` never imports `web` at start-up.":           "",
		"`core` does not import `web`, unless it must.":     "",
		"`core` does not import `web` yet.":                 "",
		"Should `core` never import `web`?":                 "",
		"~~`core` never imports `web`.~~":                   "",
		"`core never imports web`":                          "",
		"```\n`core` never imports `web`.\n```":             "",
		"<!-- `core` never imports `web`. -->":              "",
		"Rejected:\n\n- `core` never imports `web`.":        "",
		"\U000F0005 never imports \U000F0009 in \U000FFFFD": "",
	} {
		var got []string
		for _, c := range claimsOf(t, text) {
			if c.Kind == NoImport || c.Kind == NoUse {
				got = append(got, fmt.Sprint(texts(c.Who), texts(c.What), texts(c.Except)))
			}
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func texts(names []Name) (list []string) {
	for _, n := range names {
		list = append(list, n.Text)
	}
	return list
}
