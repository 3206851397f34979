package cite

// This file tells whether a text already knows what a rule would say of its citation.

import (
	"strings"

	"github.com/adrvet/adrvet/records/source"
)

func (c Citation) sentence() sentence { return c.File.sentenceAround(c.Span) }

// AsProposal reports whether the text cites the record as a draft or a plan:
//
//	ADR-7 (draft) would move the cache.
func (c Citation) AsProposal() bool {
	s := c.sentence()
	if c.File.kind().plan {
		return !s.after.hasAside("built")
	}
	_, onlyProposes := s.after.cut("proposal verbs")
	return onlyProposes ||
		s.before.endsIn("proposal before") ||
		s.after.describes("proposal after") ||
		s.has("proposal anywhere")
}

// AsHistory reports whether the text cites the record as one that is gone, or is itself finished work:
//
//	Formerly ADR-7.
func (c Citation) AsHistory() bool {
	s := c.sentence()
	return c.File.kind().shut || s.looksBack() || s.before.endsIn("earlier than")
}

func (s sentence) looksBack() bool {
	return s.before.endsIn("history before") || s.after.describes("history after") || s.has("history anywhere")
}

// IsParked reports whether a status such as "Deferred" puts a proposal aside.
func IsParked(status string) bool { return fold(status).is("parked") }

// line returns the span of the line that holds offset, or of its nearest part if it is long.
func (f *File) line(offset int) source.Span {
	const reach = 1000
	after, _, _ := strings.Cut(f.After(offset, reach), "\n")
	return source.Span{Start: offset - len(f.Before(offset, reach)), End: offset + len(after)}
}
