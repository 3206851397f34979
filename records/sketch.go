package records

import (
	"iter"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/files/disk"
)

// A Sketch is what is known of a repository's logs before their records are
// parsed. Under go vet each package is a process, and most need no more.
type Sketch struct {
	repo *Repo // handed out only once it is loaded
	load sync.Once

	loaded  atomic.Bool
	earlier *Repo // see Reuse
}

// Repo parses and links the records, once.
func (s *Sketch) Repo() *Repo {
	s.load.Do(func() {
		var all []*Record
		for r := range s.repo.Records() {
			all = append(all, r)
		}
		parallel.Each(len(all), func(_, i int) { s.read(all[i]) })
		for _, r := range all {
			s.repo.link(r)
		}
		s.earlier = nil
		s.loaded.Store(true)
	})
	return s.repo
}

func (s *Sketch) read(r *Record) {
	if old := s.unchanged(r); old != nil {
		r.copyFrom(old)
		return
	}
	r.read(s.repo.Source)
	r.keepEdges()
}

// Has reports whether a file holds a record.
func (s *Sketch) Has(file string) bool { return s.repo.At(file) != nil }

// Names yields the path and the name of every record.
func (s *Sketch) Names() iter.Seq2[string, Name] {
	return func(yield func(string, Name) bool) {
		for r := range s.repo.Records() {
			if !yield(r.Path, r.Name) {
				return
			}
		}
	}
}

// Configs yields the folder that each log governs, and its settings.
func (s *Sketch) Configs() iter.Seq2[string, *contract.Config] {
	return func(yield func(string, *contract.Config) bool) {
		for _, log := range s.repo.Logs {
			if !yield(log.Root, log.Config) {
				return
			}
		}
	}
}

// Targets returns the name of every target that a record lists, whatever its status.
func (s *Sketch) Targets() []string {
	var names []string
	for _, target := range s.repo.MayRetire() {
		names = append(names, target.Name)
	}
	return names
}

// MayRetire returns every target that a record lists, whatever its status.
func (repo *Repo) MayRetire() []Target { return repo.retiring() }

// findRetiring reads only frontmatter, so that a [Sketch] can ask too.
func (repo *Repo) findRetiring() []Target {
	var targets []Target
	for _, log := range repo.Logs {
		hasSurfaces := len(log.Config.Surfaces) > 0 || log.Config.Lint.Relaxed
		if !log.Typed() || !hasSurfaces {
			continue
		}
		for _, r := range log.Records {
			f, err := repo.Read(r.Path, disk.MaxRecord)
			if err != nil || !strings.Contains(f.Text, "targets") {
				continue
			}
			draft := &Record{Log: log, File: f}
			draft.readFrontmatter()
			for _, target := range draft.Targets() {
				if target.Name != "" {
					targets = append(targets, target)
				}
			}
		}
	}
	return targets
}
