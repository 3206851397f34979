// Package progress tells someone at a terminal what slow work they are waiting for.
package progress

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
)

// patience is how long work goes on before it is shown.
const patience = 2 * time.Second

type key struct{}

// A terminal has one line for progress, which belongs to the first work that asks for it.
type terminal struct {
	out  io.Writer
	busy sync.Mutex
}

// On returns a context whose slow work is shown on a terminal.
func On(ctx context.Context, out io.Writer) context.Context {
	return context.WithValue(ctx, key{}, &terminal{out: out})
}

// Begin announces work that may be slow. Calling end erases whatever was shown.
func Begin(ctx context.Context, what string) (end func()) {
	t, ok := ctx.Value(key{}).(*terminal)
	if !ok || !t.busy.TryLock() {
		return func() {}
	}
	done := make(chan struct{})
	var showing sync.WaitGroup
	showing.Go(func() { t.show(what, done) })
	return func() {
		close(done)
		showing.Wait()
		t.busy.Unlock()
	}
}

func (t *terminal) show(what string, done <-chan struct{}) {
	start := time.Now()
	line := ""
	for wait := patience; ; wait = time.Second {
		select {
		case <-time.After(wait):
			line = fmt.Sprintf("%s: %s", what, time.Since(start).Round(time.Second))
			_, _ = fmt.Fprintf(t.out, "\r%s ", line) // the space covers the end of "59s" and the like
		case <-done:
			if line != "" {
				_, _ = fmt.Fprintf(t.out, "\r%s\r", strings.Repeat(" ", len(line)+1))
			}
			return
		}
	}
}
