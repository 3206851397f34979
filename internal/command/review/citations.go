package review

import (
	"context"
	"slices"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/command/compare"
	"github.com/adrvet/adrvet/internal/dialect/page"
	"github.com/adrvet/adrvet/records"
)

// A Citation is one that the base had, at its place there.
type Citation struct {
	ID   string `json:"id"`
	Path string `json:"path"`
	Line int    `json:"line"`
	Last bool   `json:"last"` // nothing cites the record any more
}

// A mention is a citation, in terms that both sides share.
type mention struct {
	ref  records.Ref // or, for a record with no number, id
	id   string
	file string // as the base names it
	text string // of its line

	citation *cite.Citation
}

// citationsRemoved returns the citations of records that the changed files have lost. read is all that cites any today.
func citationsRemoved(ctx context.Context, base *compare.Base, read []*cite.File) ([]Citation, error) {
	isNew := func(file string) bool { return !base.Then.Source().Has(file) }
	citing, _, err := base.Then.Citing(ctx, slices.DeleteFunc(slices.Clone(base.Changed), isNew))
	if err != nil {
		return nil, err
	}
	var then, today []mention
	for _, file := range citing {
		then = append(then, mentionsIn(file, file.Path)...)
	}
	stillCited := map[*records.Record]bool{} // by the base's records
	isRead := map[string]bool{}
	for _, file := range read {
		isRead[file.Path] = true
		if _, changed := slices.BinarySearch(base.Changed, file.Path); changed {
			today = append(today, mentionsIn(file, base.Origin(file.Path))...)
		}
		for _, c := range file.Citations {
			for _, r := range c.Records {
				stillCited[base.Was(r)] = true
			}
		}
	}

	inPlace := func(m mention) (mention, bool) {
		return mention{ref: m.ref, id: m.id, file: m.file, text: m.text}, true
	}
	moved := func(m mention) (mention, bool) { return mention{ref: m.ref, id: m.id, text: m.text}, true }
	reworded := func(m mention) (mention, bool) { return mention{ref: m.ref, id: m.id, file: m.file}, true }
	removed := []Citation{}
	for _, m := range compare.Added(today, then, inPlace, moved, reworded) {
		c := m.citation
		isOnlyExcluded := !isRead[m.file] && stillWritten(base, m)
		if len(c.Records) > 0 && !isOnlyExcluded {
			isLast := !slices.ContainsFunc(c.Records, func(r *records.Record) bool { return stillCited[r] })
			removed = append(removed, Citation{ID: c.Text, Path: m.file, Line: c.Pos().Line, Last: isLast})
		}
	}
	return removed, nil
}

// stillWritten reports whether a citation's id is in its file today, even if that is no longer read for citations.
func stillWritten(base *compare.Base, m mention) bool {
	today := base.Today.Text(m.file)
	return today != nil && page.HasWord(today.Text, m.citation.Text)
}

func mentionsIn(file *cite.File, origin string) []mention {
	var mentions []mention
	for i, c := range file.Citations {
		m := mention{file: origin, text: printable.OneLine(file.Line(c.Pos().Line)), citation: &file.Citations[i]}
		if ref, ok := records.ParseRef(c.Text); ok {
			m.ref = ref // however it is padded
		} else {
			m.id = c.Text
		}
		mentions = append(mentions, m)
	}
	return mentions
}
