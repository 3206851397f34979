package snapshot

import (
	"context"
	"fmt"

	"golang.org/x/tools/go/packages"

	"github.com/adrvet/adrvet/internal/files/goload"
)

// loaded is the answer to one request for Go packages.
type loaded struct {
	packages  []*packages.Package
	err       error
	cancelled bool
}

// GoPackages loads some Go packages, once. The caller must not alter them.
func (s *Snapshot) GoPackages(ctx context.Context, req goload.Request) ([]*packages.Package, error) {
	answer := s.goPackages.Get(fmt.Sprint(req), func() loaded {
		list, err := goload.Load(ctx, s.Root, s.Overlay(), req)
		return loaded{packages: list, err: err, cancelled: ctx.Err() != nil}
	})
	if answer.cancelled { // which must spoil no later run
		return goload.Load(ctx, s.Root, s.Overlay(), req)
	}
	return answer.packages, answer.err
}
