package progress

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlySlowWorkIsShownAndThenErased(t *testing.T) {
	for took, want := range map[time.Duration]string{
		1900 * time.Millisecond: "",
		3500 * time.Millisecond: "\router: 2s \router: 3s \r          \r",
	} {
		synctest.Test(t, func(t *testing.T) {
			var out strings.Builder
			ctx := On(t.Context(), &out)
			endOuter := Begin(ctx, "outer")
			endInner := Begin(ctx, "inner")
			time.Sleep(took)
			endInner()
			endOuter()
			if out.String() != want {
				t.Errorf("after %s, got %q, want %q", took, out.String(), want)
			}
		})
	}
}
