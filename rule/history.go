package rule

import (
	"fmt"

	"github.com/adrvet/adrvet/internal/git/history"
)

// Before returns the logs at the base, or nil if there is none. Either way it
// notes what the rule cannot see.
func (p *Pass) Before() *history.Past {
	past, err := p.History().Before()
	var note string
	switch gap := p.History().Gap(); {
	case err != nil && gap == "":
		past, note = nil, fmt.Sprintf("%s could not compare with the base: %v", p.result.Rule, err)
	case err != nil:
		past, note = nil, p.result.Rule+" compared nothing with the base, since "+gap
	case gap != "":
		note = p.result.Rule + " saw only uncommitted changes, since " + gap
	default:
		return past
	}
	if p.Notef("%s", note); p.Options.Blind != nil {
		p.Options.Blind(note)
	}
	return past
}
