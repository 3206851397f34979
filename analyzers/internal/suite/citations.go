package suite

import (
	"slices"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/rule"
)

// Citations returns those of a pass's citations that are wanted, in order and with all that is known of them.
// It asks about several files at once, so wanted must not report or write to anything shared.
func Citations(p *rule.Pass, wanted func(*cite.Citation) bool) []*cite.Citation {
	files := Scope(p).Files
	byFile := make([][]*cite.Citation, len(files))
	parallel.Each(len(files), func(_, i int) {
		for j := range files[i].Citations {
			if c := &files[i].Citations[j]; wanted(c) {
				byFile[i] = append(byFile[i], c)
			}
		}
	})
	return slices.Concat(byFile...)
}
