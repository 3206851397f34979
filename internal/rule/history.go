package rule

import "github.com/adrvet/adrvet/internal/history"

// Before returns the logs at the base, or nil if there is none. Either way it
// notes what the rule cannot see.
func (p *Pass) Before() *history.Past {
	past, err := p.History().Before()
	switch gap := p.History().Gap(); {
	case err != nil && gap == "":
		p.Notef("%s could not compare with the base: %v", p.result.Rule, err)
	case err != nil:
		p.Notef("%s compared nothing with the base, since %s", p.result.Rule, gap)
	case gap != "":
		p.Notef("%s saw only uncommitted changes, since %s", p.result.Rule, gap)
	}
	if err != nil {
		return nil
	}
	return past
}
