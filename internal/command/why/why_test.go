package why

import (
	"slices"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/engine/checktest"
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
