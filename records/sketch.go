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

// A Roster is what is known of a repository's logs before their records are
// parsed. Under go vet each package is a process, and most need no more.
type Roster struct {
	repo *Repo // handed out only once it is loaded
	load sync.Once

	loaded  atomic.Bool
	earlier *Repo // see Reuse
}

// Repo parses and links the records, once.
func (ro *Roster) Repo() *Repo {
	ro.load.Do(func() {
		var all []*Record
		for r := range ro.repo.Records() {
			all = append(all, r)
		}
		parallel.Each(len(all), func(_, i int) { ro.read(all[i]) })
		for _, r := range all {
			ro.repo.link(r)
		}
		for _, u := range ro.repo.Upstreams {
			if u.roster != nil {
				u.roster.Repo()
			}
		}
		ro.earlier = nil
		ro.loaded.Store(true)
	})
	return ro.repo
}

func (ro *Roster) read(r *Record) {
	if old := ro.unchanged(r); old != nil {
		r.copyFrom(old)
		return
	}
	r.read(ro.repo.Source)
	r.keepEdges()
}

// Has reports whether a file holds a record.
func (ro *Roster) Has(file string) bool { return ro.repo.At(file) != nil }

// Files returns those of the source's files that are the repository's own, and in no upstream's checkout.
func (ro *Roster) Files() []string { return ro.repo.Files }

// Upstreams returns those that adr.yaml declares. Each has no log until [Upstream.Attach] gives it one.
func (ro *Roster) Upstreams() []*Upstream { return ro.repo.Upstreams }

// Text returns the file of any record that [Roster.Names] yields.
func (ro *Roster) Text(file string) (*source.File, error) {
	if u := ro.repo.UpstreamOf(file); u != nil && u.roster != nil {
		return u.roster.Text(file)
	}
	return ro.repo.Read(file, disk.MaxRecord)
}

// Names yields the path and the name of every record, those of upstreams too.
func (ro *Roster) Names() iter.Seq2[string, Name] {
	return func(yield func(string, Name) bool) {
		for r := range ro.repo.AllRecords() {
			if !yield(r.Path, r.Name) {
				return
			}
		}
	}
}

// Configs yields the folder that each log governs, and its settings.
func (ro *Roster) Configs() iter.Seq2[string, *contract.Config] {
	return func(yield func(string, *contract.Config) bool) {
		for _, log := range ro.repo.Logs {
			if !yield(log.Root, log.Config) {
				return
			}
		}
	}
}

// Targets returns the name of every target that a record lists, whatever its status.
func (ro *Roster) Targets() []string {
	var names []string
	for _, target := range ro.repo.MayRetire() {
		names = append(names, target.Name)
	}
	return names
}

// MayRetire returns every target that a record lists, whatever its status.
func (repo *Repo) MayRetire() []Target { return repo.retiring() }

// findRetiring reads only frontmatter, so that a [Roster] can ask too.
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
