package snapshot

import (
	"maps"
	"slices"
	"sync"

	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/imports"
)

// scans is what has been learnt of each file by searching it for citations.
type scans struct {
	mu      sync.Mutex
	needles []string            // what was searched for, beside ids
	files   map[string]*scanned // nil for a file that says nothing, as most do

	imports *imports.Scans // which sees for itself that a file has changed
}

// scanned is the result for one file that may speak of a record, or could not be searched.
// It is never altered, since snapshots share it.
type scanned struct {
	path     string
	text     *scan.File // nil if it was skipped
	skipped  string     // why it could not be searched
	cited    *cite.File // what text says about this snapshot's logs, if anything
	resolved bool       // cited has been worked out
}

func newScans() *scans { return &scans{files: map[string]*scanned{}, imports: &imports.Scans{}} }

// without returns a copy that has forgotten the changed files. If the logs have
// changed too, the other files must be resolved again, but need not be read again.
func (s *scans) without(changes Overlay, logsChanged bool) *scans {
	s.mu.Lock()
	next := &scans{needles: s.needles, files: maps.Clone(s.files), imports: s.imports}
	s.mu.Unlock()
	for path := range changes {
		delete(next.files, path)
	}
	if logsChanged {
		for path, file := range next.files {
			if file != nil && file.resolved {
				next.files[path] = &scanned{path: path, text: file.text}
			}
		}
	}
	return next
}

// known returns the results that it has for some paths, and the paths that have not been searched.
func (s *scans) known(paths, needles []string) (results []*scanned, unread []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Equal(needles, s.needles) {
		s.needles = needles
		clear(s.files)
	}
	for _, path := range paths {
		if result, ok := s.files[path]; !ok {
			unread = append(unread, path)
		} else if result != nil {
			results = append(results, result)
		}
	}
	return results, unread
}

// keep notes that some files have been searched, and the results of those that say anything.
func (s *scans) keep(searched []string, results []*scanned) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, path := range searched {
		s.files[path] = nil
	}
	for _, result := range results {
		s.files[result.path] = result
	}
}
