package snapshot

import (
	"maps"
	"slices"
	"sync"

	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/citations/scan"
)

// scans is what has been learnt of each file by searching it for citations.
type scans struct {
	mu      sync.Mutex
	needles []string           // what was searched for, beside ids
	silent  []string           // the files that say nothing, as most do; sorted, and never altered in place
	files   map[string]scanned // the others
}

// scanned is the result for one file that may speak of a record, or could not be searched.
type scanned struct {
	path     string
	text     *scan.File // nil if it was skipped
	skipped  string     // why it could not be searched
	cited    *cite.File // what text says about this snapshot's logs, if anything
	resolved bool       // cited has been worked out
}

func newScans() *scans { return &scans{files: map[string]scanned{}} }

// without returns a copy that has forgotten the changed files. If the logs have
// changed too, the other files must be resolved again, but need not be read again.
func (s *scans) without(changes Overlay, logsChanged bool) *scans {
	s.mu.Lock()
	next := &scans{needles: s.needles, silent: s.silent, files: maps.Clone(s.files)}
	s.mu.Unlock()
	for path := range changes {
		delete(next.files, path)
		if at, isSilent := slices.BinarySearch(next.silent, path); isSilent {
			next.silent = slices.Concat(next.silent[:at], next.silent[at+1:])
		}
	}
	if logsChanged {
		for path, file := range next.files {
			if file.resolved {
				next.files[path] = scanned{path: path, text: file.text}
			}
		}
	}
	return next
}

// known returns the results that it has for some paths, and the paths that have not been searched.
// A silent file that comes out of order is only searched again.
func (s *scans) known(paths, needles []string) (results []scanned, unread []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Equal(needles, s.needles) {
		s.needles = needles
		s.silent = nil
		clear(s.files)
	}
	if len(s.silent)+len(s.files) == 0 {
		return nil, paths
	}
	silent := s.silent
	for _, path := range paths {
		for len(silent) > 0 && silent[0] < path {
			silent = silent[1:]
		}
		if len(silent) > 0 && silent[0] == path {
			continue
		}
		if result, ok := s.files[path]; ok {
			results = append(results, result)
		} else {
			unread = append(unread, path)
		}
	}
	return results, unread
}

func (s *scans) keep(results []scanned, silent []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, result := range results {
		s.files[result.path] = result
	}
	if len(silent) > 0 {
		s.silent = slices.Concat(s.silent, silent)
		slices.Sort(s.silent)
		s.silent = slices.Compact(s.silent)
	}
}
