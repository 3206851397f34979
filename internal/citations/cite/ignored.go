package cite

// This file lists the mentions that signs leave alone, for "check --show-ignored".

import (
	"go/token"
	"path"

	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/dialect/naming"
)

// An Ignored is a mention that a sign left alone.
type Ignored struct {
	Pos  token.Position
	Text string // as it is written
	Sign string
}

// IgnoredBy returns the mention as one that a sign left alone.
func (c Citation) IgnoredBy(sign string) Ignored {
	return Ignored{Pos: c.Pos(), Text: c.File.Text[c.Start:c.End], Sign: sign}
}

// Dropped returns the mentions in any file that a sign makes no citation. The rules know which findings signs hide.
func (r *Resolver) Dropped(text *scan.File) []Ignored {
	if isSettings(text) {
		return nil
	}
	f := r.newFile(text)
	f.ids = r.ids(text)
	var mentions []Citation
	for _, id := range f.ids {
		// Records name one another, and themselves, on every page. Only a number that none has is of interest.
		if c, ok := r.resolve(f, id); ok && (!f.isInLog || !c.resolves()) {
			mentions = append(mentions, c)
		}
	}
	f.Citations, f.byID = mentions, len(mentions)
	for _, p := range f.paths {
		if u, _ := r.linkedUpstream(f, p.Text); u != nil {
			continue // it is followed
		}
		if !f.isInLog && r.mayNameRecord(p) && !f.hasIDOnLine(p) {
			mentions = append(mentions, f.MentionAt(p))
		}
	}

	var dropped []Ignored
	for _, c := range mentions {
		if sign := c.droppedBy(); sign != "" {
			dropped = append(dropped, c.IgnoredBy(sign))
		}
	}
	return dropped
}

// mayNameRecord tells docs/adr/0007-cache.md from lessons/0007-loops.md.
func (r *Resolver) mayNameRecord(p scan.Path) bool {
	return p.Name.Marked || naming.IsLog(path.Base(path.Dir(p.Text))) || len(r.sameName(p.Text)) > 0
}
