package snapshot

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// scans is what has been learnt of each file by searching it for citations.
type scans struct {
	mu      sync.Mutex
	needles []string // what was searched for, beside ids
	files   map[string]scanned
}

// scanned is the result for one file. The zero value is a file that says nothing.
type scanned struct {
	text     *scan.File // nil unless it may speak of a record
	skipped  string     // why it could not be searched
	cited    *cite.File // what text says about this snapshot's logs, if anything
	resolved bool       // cited has been worked out
}

func newScans() *scans { return &scans{files: map[string]scanned{}} }

// without returns a copy that has forgotten the changed files. If the logs have
// changed too, the other files must be resolved again, but need not be read again.
func (s *scans) without(changes Overlay, logsChanged bool) *scans {
	s.mu.Lock()
	next := &scans{needles: s.needles, files: maps.Clone(s.files)}
	s.mu.Unlock()
	for path := range changes {
		delete(next.files, path)
	}
	if logsChanged {
		for path, file := range next.files {
			if file.resolved {
				next.files[path] = scanned{text: file.text}
			}
		}
	}
	return next
}

// known returns the result for each path, and the indexes of those that have none yet.
func (s *scans) known(paths, needles []string) (results []scanned, missing []int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Equal(needles, s.needles) || len(s.files) == 0 {
		s.needles = needles
		s.files = make(map[string]scanned, len(paths))
	}
	results = make([]scanned, len(paths))
	missing = make([]int, 0, len(paths))
	for i, path := range paths {
		var ok bool
		if results[i], ok = s.files[path]; !ok {
			missing = append(missing, i)
		}
	}
	return results, missing
}

func (s *scans) keep(paths []string, results []scanned) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, path := range paths {
		s.files[path] = results[i]
	}
}

// Citing returns those of the files that say something about the records, and
// those that could not be searched. The logs' own files are left to [Snapshot.Pages].
// The records are parsed only if some file may speak of one.
func (s *Snapshot) Citing(ctx context.Context, paths []string) (citing []*cite.File, skipped []source.Skip, err error) {
	paths = cite.Candidates(s.Outline(), paths)
	needles := cite.Needles(s.Outline())
	results, missing := s.scans.known(paths, needles)

	unread := make([]string, len(missing))
	for i, at := range missing {
		unread[i] = paths[at]
	}
	err = s.Search(ctx, unread, needles, func(i int, text *scan.File, err error) {
		if err != nil {
			results[missing[i]].skipped = err.Error()
		} else {
			results[missing[i]].text = text
		}
	})
	if err != nil {
		return nil, nil, err
	}
	s.resolve(results)
	s.scans.keep(paths, results)

	for i, result := range results {
		if result.cited != nil {
			citing = append(citing, result.cited)
		} else if result.skipped != "" {
			skipped = append(skipped, source.Skip{Path: paths[i], Reason: result.skipped})
		}
	}
	return citing, s.Relevant(skipped), nil
}

func (s *Snapshot) resolve(results []scanned) {
	var pending []*scanned
	for i, result := range results {
		if result.text != nil && !result.resolved {
			pending = append(pending, &results[i])
		}
	}
	parallel.Each(len(pending), func(_, i int) {
		pending[i].cited = s.resolver().File(pending[i].text)
		pending[i].resolved = true
	})
}

// Cited returns what one file says about the records, or nil.
func (s *Snapshot) Cited(ctx context.Context, path string) *cite.File {
	citing, _, _ := s.Citing(ctx, []string{path}) // a caller that is cancelled has no use for the answer
	if len(citing) == 0 {
		return nil
	}
	return citing[0]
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
