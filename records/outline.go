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

// An Outline is what is known of a repository's logs before their records are
// parsed. Under go vet each package is a process, and most need no more.
type Outline struct {
	repo *Repo // handed out only once it is loaded
	load sync.Once

	loaded  atomic.Bool
	earlier *Repo // see Reuse
}

// Repo parses and links the records, once.
func (o *Outline) Repo() *Repo {
	o.load.Do(func() {
		var all []*Record
		for r := range o.repo.Records() {
			all = append(all, r)
		}
		parallel.Each(len(all), func(_, i int) { o.read(all[i]) })
		for _, r := range all {
			o.repo.link(r)
		}
		o.earlier = nil
		o.loaded.Store(true)
	})
	return o.repo
}

func (o *Outline) read(r *Record) {
	if old := o.unchanged(r); old != nil {
		r.copyFrom(old)
		return
	}
	r.read(o.repo.Source)
	r.keepEdges()
}

// Has reports whether a file holds a record.
func (o *Outline) Has(file string) bool { return o.repo.At(file) != nil }

// Names yields the path and the name of every record.
func (o *Outline) Names() iter.Seq2[string, Name] {
	return func(yield func(string, Name) bool) {
		for r := range o.repo.Records() {
			if !yield(r.Path, r.Name) {
				return
			}
		}
	}
}

// Configs yields the folder that each log governs, and its settings.
func (o *Outline) Configs() iter.Seq2[string, *contract.Config] {
	return func(yield func(string, *contract.Config) bool) {
		for _, log := range o.repo.Logs {
			if !yield(log.Root, log.Config) {
				return
			}
		}
	}
}

// Targets returns the name of every target that a record lists, whatever its status.
func (o *Outline) Targets() []string {
	var names []string
	for _, target := range o.repo.MayRetire() {
		names = append(names, target.Name)
	}
	return names
}

// MayRetire returns every target that a record lists, whatever its status.
func (repo *Repo) MayRetire() []Target { return repo.retiring() }

// findRetiring reads only frontmatter, so that an [Outline] can ask too.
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
