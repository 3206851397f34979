package records

import (
	"iter"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/records/source"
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
		for _, u := range o.repo.Upstreams {
			if u.sketch != nil {
				u.sketch.Repo()
			}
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

// Files returns those of the source's files that are the repository's own, and in no upstream's checkout.
func (o *Outline) Files() []string { return o.repo.Files }

// Upstreams returns those that adr.yaml declares. Each has no log until [Upstream.Attach] gives it one.
func (o *Outline) Upstreams() []*Upstream { return o.repo.Upstreams }

// Text returns the file of any record that [Outline.Names] yields.
func (o *Outline) Text(file string) (*source.File, error) {
	if u := o.repo.UpstreamOf(file); u != nil && u.sketch != nil {
		return u.sketch.Text(file)
	}
	return o.repo.Read(file, disk.MaxRecord)
}

// Names yields the path and the name of every record, those of upstreams too.
func (o *Outline) Names() iter.Seq2[string, Name] {
	return func(yield func(string, Name) bool) {
		for r := range o.repo.AllRecords() {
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
