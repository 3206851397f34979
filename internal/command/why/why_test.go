package why

import (
	"slices"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/engine/checktest"
	"github.com/adrvet/adrvet/internal/files/tree"
)

const shop = `
-- docs/adr/0001-cents.md --
# 1. Cents

Status: Accepted

~~~adrvet
governs pay
forbid text "float64" in pay
~~~
-- docs/adr/0002-cart.md --
# 2. Cart

Status: Accepted

The cart is in ` + "`cart/cart.go`" + `.
-- pay/pay.go --
package pay // ADR-2
-- cart/cart.go --
package cart
`

func TestBindingGivesEachDecisionOnceWithASentence(t *testing.T) {
	snap := checktest.Open(t, checktest.Write(t, txtar.Parse([]byte(shop)).Files))
	reasons, err := Binding(t.Context(), snap, "pay/pay.go", "pay/new.go", "cart/cart.go")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, r := range reasons {
		got = append(got, r.ID+": "+r.Sentence())
	}
	want := []string{
		"ADR-0002: pay/pay.go:1 cites it, and it names cart/cart.go.",
		"ADR-0001: It governs pay, and it says `forbid text \"float64\" in pay`.",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

const moreOfShop = `
-- docs/adr/0003-mail.md --
# 3. Mail

Status: Accepted

It holds for ` + "`./mail/...`" + `.
-- docs/adr/0004-logs.md --
# 4. Logs

Status: Accepted
-- pay/README.md --
This folder follows ADR-4.
-- pay/card/card.go --
package card
-- mail/smtp/smtp.go --
package smtp
-- tools/lint.sh --
true
`

// Each folder gets what binds any file in it or below it.
func TestFoldersAgreeWithBinding(t *testing.T) {
	snap := checktest.Open(t, checktest.Write(t, txtar.Parse([]byte(shop+moreOfShop[1:])).Files))
	idsOf := func(reasons []*view.Reason) (ids []string) {
		for _, r := range reasons {
			ids = append(ids, r.ID)
		}
		return slices.Sorted(slices.Values(ids))
	}
	answers, err := Folders(t.Context(), snap)
	if err != nil {
		t.Fatal(err)
	}
	got := map[string][]string{}
	for _, answer := range answers {
		got[answer.Path] = idsOf(answer.Decisions)
	}
	for _, folder := range []string{".", "pay", "pay/card", "cart", "mail", "mail/smtp", "tools"} {
		reasons, err := Binding(t.Context(), snap, tree.Below(snap.Files(), folder)...)
		if want := idsOf(reasons); err != nil || !slices.Equal(got[folder], want) {
			t.Errorf("%s: got %q, want %q (%v)", folder, got[folder], want, err)
		}
	}
}
