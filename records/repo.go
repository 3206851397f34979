package records

import (
	"context"
	"errors"
	"io/fs"
	"iter"
	"path"
	"slices"
	"sync"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/source"
)

// A Source is the files of a repository: on disk, in a commit or about to be written.
type Source struct {
	source.Listing
	Root string // the absolute path of the repository
	Read func(path string, limit int64) (*source.File, error)
}

// Disk returns the files below root that git does not ignore, and those in the named folders even if it does.
func Disk(root string, named ...string) Source {
	return DiskContext(context.Background(), root, named...)
}

// DiskContext is [Disk] with a context. Once that ends, the list may be incomplete.
func DiskContext(ctx context.Context, root string, named ...string) Source {
	listing := tree.List(ctx, root, named...)
	src := Source{Listing: listing, Root: root, Read: tree.NewCheckout(ctx, root, listing.Absent).Read}
	src.addLogSubmodules(ctx)
	return src
}

// Has reports whether the source lists a file.
func (s Source) Has(file string) bool {
	_, ok := slices.BinarySearch(s.Files, file)
	return ok
}

// Gone reports whether a file was deleted. git lists it until that is staged.
func (s Source) Gone(file string) bool {
	_, err := s.Read(file, 0) // a limit of 0 spares reading it
	return errors.Is(err, fs.ErrNotExist)
}

// A Repo is every log of one repository.
type Repo struct {
	Source
	Logs      []*Log // its own
	Upstreams []*Upstream
	Unread    []string // pages in log folders that are not named like records

	// LeftOut is the pages in log folders that are not read as records, each with the reason.
	// It lacks those that nobody takes for one: a README, a template, a translation, an attachment.
	LeftOut []source.Skip

	byPath map[string]*Record
	byRoot map[string][]*Log
	byName map[string][]*Record

	retiring func() []Target
}

// Open finds and reads the logs below root. Folders given in dirs replace discovery.
func Open(root string, dirs ...string) *Repo { return Discover(Disk(root, dirs...), dirs...) }

// Records yields every record of the repository's own logs, those in archives too.
func (repo *Repo) Records() iter.Seq[*Record] { return recordsOf(repo.Logs) }

func recordsOf(logs []*Log) iter.Seq[*Record] {
	return func(yield func(*Record) bool) {
		for _, log := range logs {
			for ; log != nil; log = log.Archive {
				for _, r := range log.Records {
					if !yield(r) {
						return
					}
				}
			}
		}
	}
}

func (repo *Repo) index() {
	repo.retiring = sync.OnceValue(repo.findRetiring)
	repo.byPath = map[string]*Record{}
	repo.byName = map[string][]*Record{}
	repo.byRoot = map[string][]*Log{}
	for _, log := range repo.Logs {
		repo.byRoot[log.Root] = append(repo.byRoot[log.Root], log)
		for ; log != nil; log = log.Archive {
			log.index()
		}
	}
	for r := range repo.Records() {
		repo.byPath[r.Path] = r
		if !r.Shared {
			repo.byName[path.Base(r.Path)] = append(repo.byName[path.Base(r.Path)], r)
		}
	}
}

// DraftOf reads a page in a log's folder as if it were a record. It returns nil if there is no such page.
func (repo *Repo) DraftOf(file string) *Record {
	if u := repo.UpstreamOf(file); u != nil && u.sketch != nil {
		return u.sketch.repo.DraftOf(file)
	}
	i := slices.IndexFunc(repo.Logs, func(log *Log) bool { return tree.Within(file, log.Dir) })
	if i < 0 {
		return nil
	}
	text, err := repo.Read(file, disk.MaxRecord)
	if err != nil {
		return nil
	}
	return repo.Logs[i].Draft(text)
}

// At returns the record in a file, which may be an upstream's, or nil.
func (repo *Repo) At(file string) *Record {
	if u := repo.UpstreamOf(file); u != nil && u.sketch != nil {
		return u.sketch.repo.byPath[file]
	}
	return repo.byPath[file]
}

// Named returns the records whose files have that base name.
func (repo *Repo) Named(base string) []*Record { return repo.byName[base] }

// LogsFor returns the logs that govern a file: normally one, the nearest. A
// file outside every log's folder may cite any of them.
func (repo *Repo) LogsFor(file string) []*Log {
	for dir := range tree.Enclosing(file) {
		if nearest := repo.byRoot[dir]; nearest != nil {
			return slices.Clone(nearest)
		}
	}
	return repo.Logs
}
