package snapshot

import (
	"context"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// Citing returns those of the files that say something about the records, and
// those that could not be searched. The logs' own files are left to [Snapshot.Pages].
// The records are parsed only if some file may speak of one.
func (s *Snapshot) Citing(ctx context.Context, paths []string) (citing []*cite.File, skipped []source.Skip, err error) {
	needles := cite.Needles(s.Sketch())
	results, unread := s.scans.known(cite.Candidates(s.Sketch(), paths), needles)
	found, err := s.scan(ctx, unread, needles)
	if err != nil {
		return nil, nil, err
	}
	parallel.Each(len(results), func(_, i int) {
		if old := results[i]; old.text != nil && !old.resolved { // the logs have changed since
			results[i] = s.resolve(old.text)
		}
	})
	results = append(results, found...)
	slices.SortFunc(results, func(a, b *scanned) int { return strings.Compare(a.path, b.path) })
	s.scans.keep(unread, results)

	for _, result := range results {
		if result.cited != nil {
			citing = append(citing, result.cited)
		} else if result.skipped != "" {
			skipped = append(skipped, source.Skip{Path: result.path, Reason: result.skipped})
		}
	}
	return citing, s.Relevant(skipped), nil
}

// Generated returns those of the files that say something about the records, and that a tool wrote.
func (s *Snapshot) Generated(ctx context.Context, paths []string) []*cite.File {
	needles := cite.Needles(s.Sketch())
	results, unread := s.scans.known(paths, needles)
	isByHand := func(file string) bool { return !tree.RoleOf(file).Has(tree.Generated) }
	unread = slices.DeleteFunc(slices.Clone(unread), isByHand)
	found, _ := s.scan(ctx, unread, needles) // a caller that is cancelled has no use for the answer
	var generated []*cite.File
	for _, result := range slices.Concat(results, found) {
		if result.text == nil || s.Sketch().Has(result.path) {
			continue
		}
		if f := s.resolver().Generated(result.text); f != nil {
			generated = append(generated, f)
		}
	}
	return generated
}

// scan searches files, and leaves out those that say nothing.
func (s *Snapshot) scan(ctx context.Context, paths, needles []string) ([]*scanned, error) {
	results := make([]*scanned, len(paths))
	err := s.Search(ctx, paths, needles, func(i int, text *scan.File, err error) {
		if err != nil {
			results[i] = &scanned{path: paths[i], skipped: err.Error()}
		} else {
			results[i] = s.resolve(text)
		}
	})
	return slices.DeleteFunc(results, func(result *scanned) bool { return result == nil }), err
}

func (s *Snapshot) resolve(text *scan.File) *scanned {
	return &scanned{path: text.Path, text: text, cited: s.resolver().File(text), resolved: true}
}

// Cited returns what one file says about the records, or nil.
func (s *Snapshot) Cited(ctx context.Context, path string) *cite.File {
	citing, _, _ := s.Citing(ctx, []string{path}) // a caller that is cancelled has no use for the answer
	if len(citing) == 0 {
		return nil
	}
	return citing[0]
}

// citingPages returns every page that says something about the records. A whole check has read them already.
func (s *Snapshot) citingPages(ctx context.Context) []*cite.File {
	var pages []string
	for _, file := range s.Files() {
		if outline.FormatOf(file).IsPage() {
			pages = append(pages, file)
		}
	}
	citing, _, _ := s.Citing(ctx, pages) // a caller that is cancelled has no use for the answer
	return citing
}

// Dropped returns the mentions in some files that a sign makes no citation.
// Unlike [Snapshot.Citing], it reads vendored code and the like.
func (s *Snapshot) Dropped(ctx context.Context, paths []string) ([]cite.Ignored, error) {
	byFile := make([][]cite.Ignored, len(paths))
	err := s.Search(ctx, paths, cite.Needles(s.Sketch()), func(i int, text *scan.File, err error) {
		if err == nil { // a check names each file that counts and cannot be read
			byFile[i] = s.resolver().Dropped(text)
		}
	})
	return slices.Concat(byFile...), err
}

// Relevant returns those of the skipped files and folders whose citations would have counted.
func (s *Snapshot) Relevant(skipped []source.Skip) []source.Skip {
	if len(skipped) == 0 {
		return nil // without parsing the records
	}
	return s.resolver().Relevant(skipped)
}

// Search is [scan.Search] over the snapshot's files.
func (s *Snapshot) Search(ctx context.Context, paths, needles []string, visit scan.Visitor) error {
	query := scan.Query{Root: s.Root, Overlay: s.Overlay(), Needles: needles}
	return scan.Search(ctx, query, paths, func(i int, text *scan.File, err error) {
		if err == nil {
			// Positions must agree with what any other reader of this snapshot gets.
			if first := s.files.remember(paths[i], text.File); first != nil && first.Text != text.Text {
				text = scan.New(first)
			}
		}
		visit(i, text, err)
	})
}

// Text returns any file, ready to be asked for its waivers, or nil if it cannot be read.
func (s *Snapshot) Text(path string) *scan.File {
	return s.texts.Get(path, func() *scan.File {
		file, err := s.files.read(path, disk.MaxSource)
		if err != nil {
			return nil
		}
		return scan.New(file)
	})
}

// Mentions returns the places in any file that have a record's whole number.
func (s *Snapshot) Mentions(text *scan.File, of *records.Record) []cite.Mention {
	return s.resolver().Mentions(text, of)
}

// InHistory returns the ids that mean a record, in a text whose ids are no citations, such as a record's own.
func (s *Snapshot) InHistory(text *scan.File) []cite.Citation { return s.resolver().InHistory(text) }
