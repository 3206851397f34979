package history

// This file follows each record through the names that its file has had.

import (
	"slices"
	"sync"

	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A life is one record, from the commit that added it until today or its deletion.
type life struct {
	names []fileName      // oldest first
	blob  string          // its last committed text
	now   *records.Record // nil if it is gone
}

func (l *life) last() fileName { return l.names[len(l.names)-1] }

// A fileName is a path that is named like a record's.
type fileName struct {
	naming.Name
	path   string
	folder string // that holds the file, or the record's own folder
	since  string // the commit that gave it this name; "" if none has yet
}

func parseFileName(file string) (fileName, bool) {
	name, folder, ok := naming.ParsePath(file)
	return fileName{Name: name, path: file, folder: folder}, ok
}

// An arrival is a file that a commit added, or that the work tree has and no commit does.
type arrival struct {
	fileName
	blob   string
	record *records.Record // if it is not committed
}

// A tracer replays history, oldest commit first.
type tracer struct {
	heads   []string // HEAD and, in the middle of a merge, the other side
	lives   []*life
	living  map[string]*life // by path
	deleted map[string]*life // by its last path

	log     *records.Log // any log: it only parses old texts
	objects *git.Objects
}

// trace returns the life of each file that was ever named like a record.
func (h *History) trace() (*tracer, error) {
	heads, err := git.Commits(h.ctx, h.repo.Root, "HEAD", "MERGE_HEAD")
	if err != nil {
		return nil, err
	}
	heads = slices.DeleteFunc(heads, func(commit string) bool { return commit == "" })
	flags := []string{"--reverse", "--topo-order", "--no-abbrev"}
	commits, err := h.rawLog(slices.Concat(flags, heads, []string{"--"})...)
	if err != nil {
		return nil, err
	}
	t := &tracer{
		heads:   heads,
		living:  map[string]*life{},
		deleted: map[string]*life{},
		log:     h.repo.Logs[0],
		objects: h.Objects(),
	}
	for commit, changes := range commits {
		t.replay(commit, changes)
	}
	t.reachToday(h.repo)
	return t, t.objects.Close()
}

func (t *tracer) replay(commit string, changes []rawChange) {
	var left []*life
	var arrived []arrival
	for _, change := range changes {
		name, isRecord := parseFileName(change.path)
		if !isRecord {
			continue
		}
		name.since = commit
		switch known := t.living[name.path]; {
		case change.deleted && known != nil:
			left = append(left, known)
		case change.deleted: // a merge repeats what its branch did
		case known != nil:
			known.blob = change.after
		default:
			arrived = append(arrived, arrival{fileName: name, blob: change.after})
		}
	}
	t.step(left, arrived)
}

// reachToday takes the work tree as one more commit.
func (t *tracer) reachToday(today *records.Repo) {
	var left []*life
	for _, l := range t.lives {
		file := l.last().path
		isGone := !today.Has(file) || today.Gone(file)
		if t.living[file] == l && isGone {
			left = append(left, l)
		}
	}
	var arrived []arrival
	for r := range today.Records() {
		if name, ok := parseFileName(r.Path); ok && t.living[r.Path] == nil {
			arrived = append(arrived, arrival{fileName: name, record: r})
		}
	}
	t.step(left, arrived)
	for file, l := range t.living {
		l.now = today.At(file)
	}
}

// step decides which of the files that arrived in one commit are those that left, under new names.
func (t *tracer) step(left []*life, arrived []arrival) {
	var olds, news []version
	for _, l := range left {
		delete(t.living, l.last().path)
		t.deleted[l.last().path] = l
		olds = append(olds, t.versionOf(arrival{fileName: l.last(), blob: l.blob}))
	}
	for _, a := range arrived {
		news = append(news, t.versionOf(a))
	}
	renamed := pair(olds, news, takeNone)
	for i, a := range arrived {
		l := t.deleted[a.path] // it is restored
		if j, ok := renamed[i]; ok {
			l = left[j]
		} else if l == nil || a.Slug == "" { // a name that holds only a number may be another record's
			l = &life{}
			t.lives = append(t.lives, l)
		}
		t.settle(l, a)
	}
}

func (t *tracer) settle(l *life, a arrival) {
	if len(l.names) > 0 {
		delete(t.deleted, l.last().path)
	}
	l.names = append(l.names, a.fileName)
	l.blob = a.blob
	t.living[a.path] = l
}

// versionOf reads a file only if its name does not tell which record it is.
func (t *tracer) versionOf(a arrival) version {
	read := sync.OnceValue(func() *records.Record {
		if a.record != nil {
			return a.record
		}
		data, err := t.objects.Read(a.blob, disk.MaxRecord)
		if err != nil {
			return nil
		}
		return t.log.Draft(source.Decode(a.path, data))
	})
	return version{ref: a.Ref, id: a.ID, slug: a.Slug, place: a.path, read: read}
}
