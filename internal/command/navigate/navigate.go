// Package navigate answers an editor's questions about a place in a file: which record is meant
// there, where else it is meant, and which records the word being typed may become.
package navigate

import (
	"context"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A Place is a span of a file.
type Place struct {
	File *source.File
	source.Span
}

// A Mention is a place that names a record: a citation, an edge, or an id in a record's prose.
type Mention struct {
	Place
	Records []*records.Record // a whole family, if the number is one's
	Section string
}

// At returns the mention that holds or touches an offset of a file.
func At(ctx context.Context, snap *snapshot.Snapshot, path string, offset int) (Mention, bool) {
	for _, m := range mentionsIn(ctx, snap, path) {
		if m.Start <= offset && offset <= m.End {
			return m, true
		}
	}
	return Mention{}, false
}

// Targets returns where a mention leads in each of its records: to the section, or else to the title.
func (m Mention) Targets() []Place {
	var places []Place
	for _, r := range m.Records {
		place := TitleOf(r)
		if section := r.Section(m.Section); m.Section != "" && section != nil {
			place = lineAt(r.File, section.Start)
		}
		places = append(places, place)
	}
	return places
}

// TitleOf returns the line of a record's title, or its first line if it has none.
func TitleOf(r *records.Record) Place {
	if r.Heading.Pos.IsValid() {
		return lineAt(r.File, r.Heading.Pos.Offset)
	}
	return lineAt(r.File, r.Pos().Offset)
}

func lineAt(file *source.File, offset int) Place {
	line := source.Span{Start: source.LineBegin(file.Text, offset), End: source.LineEnd(file.Text, offset)}
	return Place{File: file, Span: line}
}

// Meant returns the records that a place is about: those that it mentions, or else the one that it lies in.
func Meant(ctx context.Context, snap *snapshot.Snapshot, path string, offset int) []*records.Record {
	if m, ok := At(ctx, snap, path, offset); ok {
		return m.Records
	}
	for r := range snap.Repo().Records() {
		if holds(r, path, offset) {
			return []*records.Record{r}
		}
	}
	return nil
}

// holds reports whether a place is in a record's own text.
func holds(r *records.Record, path string, offset int) bool {
	inSection := r.Body.Start <= offset && offset < r.Body.End
	return r.Path == path && (inSection || !r.Shared)
}

// References returns every mention of some records outside their own text, by path.
func References(ctx context.Context, snap *snapshot.Snapshot, wanted []*records.Record) ([]Place, error) {
	citing, _, err := snap.Citing(ctx, snap.Files())
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, file := range slices.Concat(citing, snap.Pages()) {
		paths = append(paths, file.Path)
	}
	slices.Sort(paths)

	var places []Place
	for _, path := range slices.Compact(paths) {
		for _, m := range mentionsIn(ctx, snap, path) {
			isMeant := func(r *records.Record) bool { return slices.Contains(m.Records, r) && !holds(r, path, m.Start) }
			if slices.ContainsFunc(wanted, isMeant) {
				places = append(places, m.Place)
			}
		}
	}
	return places, nil
}

// mentionsIn returns a file's mentions of records that exist, in order.
func mentionsIn(ctx context.Context, snap *snapshot.Snapshot, path string) []Mention {
	var mentions []Mention
	if snap.InLog(path) || tree.RoleOf(path).Has(tree.Changelog) {
		mentions = inHistory(snap, path)
	} else if file := snap.Cited(ctx, path); file != nil {
		for _, c := range file.Citations {
			mentions = append(mentions, mentionOf(c))
		}
	}
	return slices.DeleteFunc(mentions, func(m Mention) bool { return len(m.Records) == 0 })
}

func mentionOf(c cite.Citation) Mention {
	place := Place{File: c.File.File.File, Span: withSection(c.File.Text, c.ID)}
	return Mention{Place: place, Records: c.Records, Section: c.Section}
}

// withSection returns the span of an id, with the "#4" that may follow it.
func withSection(text string, id scan.ID) source.Span {
	if fragment := "#" + id.Section; id.Section != "" && strings.HasPrefix(text[id.End:], fragment) {
		id.End += len(fragment)
	}
	return id.Span
}

// inHistory returns the edges and ids of a file whose ids are no citations, since it tells how things came to be.
func inHistory(snap *snapshot.Snapshot, path string) []Mention {
	text := snap.Text(path)
	if text == nil {
		return nil
	}
	var mentions []Mention
	for _, c := range snap.InHistory(text) {
		mentions = append(mentions, mentionOf(c))
	}
	for r := range snap.Repo().Records() {
		if r.Path == path {
			mentions = withEdges(mentions, r)
		}
	}
	slices.SortStableFunc(mentions, func(a, b Mention) int { return a.Start - b.Start })
	return mentions
}

// withEdges adds the edges that are not written as ids, as in "supersedes: [3]".
func withEdges(mentions []Mention, r *records.Record) []Mention {
	for _, e := range r.Edges {
		rest := r.File.Text[e.Pos.Offset:source.LineEnd(r.File.Text, e.Pos.Offset)]
		at := strings.Index(rest, e.Text) // past any quote
		if e.To == nil || at < 0 {
			continue
		}
		span := source.Span{Start: e.Pos.Offset + at, End: e.Pos.Offset + at + len(e.Text)}
		repeats := func(m Mention) bool {
			return m.Start < span.End && span.Start < m.End && slices.Contains(m.Records, e.To)
		}
		if !slices.ContainsFunc(mentions, repeats) {
			place := Place{File: r.File, Span: span}
			mentions = append(mentions, Mention{Place: place, Records: []*records.Record{e.To}, Section: e.Section})
		}
	}
	return mentions
}
