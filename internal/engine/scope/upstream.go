package scope

import (
	"go/token"

	"github.com/adrvet/adrvet/rule/finding"
)

// actionable returns a position that the user can act on. For one in an upstream, that is where adr.yaml names it.
func (s *Scope) actionable(pos token.Position) token.Position {
	if u := s.Repo().UpstreamOf(pos.Filename); u != nil {
		return u.Name.Pos
	}
	return pos
}

// bringHome moves a finding out of an upstream, in which it could be neither mended nor waived.
func (s *Scope) bringHome(f *finding.Finding) {
	if home := s.actionable(f.Pos); home != f.Pos {
		f.See(f.Pos, "in the upstream")
		f.Pos, f.End, f.Fix = home, token.Position{}, nil
	}
}

// unreadUpstreams tells of those that a derived snapshot lacks, as an editor's may. Any other fails to open.
func (s *Scope) unreadUpstreams() (gaps []Gap) {
	for _, u := range s.Sketch().Upstreams() {
		if u.Problem != nil {
			gaps = append(gaps, Gap{Pos: u.Problem.Pos, Message: u.Problem.Message, Blind: true})
		}
	}
	return gaps
}
