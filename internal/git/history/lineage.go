package history

// This file follows each record through the names that its file has had.

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/internal/outline"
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

	log    *records.Log // any log: it only parses old texts
	blobs  *git.Blobs
	parsed map[string]*records.Record // by blob and path
}

// trace returns the life of each file that was ever named like a record.
func (h *History) trace() (*tracer, error) {
	heads, err := git.Commits(h.ctx, h.repo.Root, "HEAD", "MERGE_HEAD")
	if err != nil {
		return nil, err
	}
	heads = slices.DeleteFunc(heads, func(commit string) bool { return commit == "" })
	log := []string{
		"log", "--reverse", "--topo-order", "--root", "--diff-merges=first-parent",
		"--raw", "--no-abbrev", "--no-renames", "--relative", "-z", "--format=/%H",
	}
	out, err := h.git(slices.Concat(log, heads, []string{"--"})...)
	if err != nil {
		return nil, err
	}
	blobs, err := git.OpenBlobs(h.ctx, h.repo.Root)
	if err != nil {
		return nil, err
	}
	t := &tracer{
		heads:   heads,
		living:  map[string]*life{},
		deleted: map[string]*life{},
		log:     h.repo.Logs[0],
		blobs:   blobs,
		parsed:  map[string]*records.Record{},
	}
	// No path begins with a slash, so one marks the start of a commit.
	for commit := range strings.SplitSeq("\x00"+out, "\x00/") {
		id, changes, _ := strings.Cut(commit, "\x00")
		t.replay(id, git.Fields(strings.TrimLeft(changes, "\x00\n")))
	}
	t.reachToday(h.repo)
	return t, blobs.Close()
}

// replay takes one commit's changes: ":MODE MODE ID ID STATUS", then a path, and so on.
func (t *tracer) replay(commit string, changes []string) {
	var left []*life
	var arrived []arrival
	for change := range slices.Chunk(changes, 2) {
		about := strings.Fields(change[0])
		name, isRecord := parseFileName(change[len(change)-1])
		if !isRecord || len(about) != 5 {
			continue
		}
		name.since = commit
		blob, status := about[3], about[4]
		switch known := t.living[name.path]; {
		case status == "D" && known != nil:
			left = append(left, known)
		case status == "D": // a merge repeats what its branch did
		case known != nil:
			known.blob = blob
		default:
			arrived = append(arrived, arrival{fileName: name, blob: blob})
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
	for _, l := range left {
		delete(t.living, l.last().path)
		t.deleted[l.last().path] = l
	}
	for _, sign := range signs {
		if len(left) > 0 && len(arrived) > 0 {
			left, arrived = t.pair(left, arrived, sign)
		}
	}
	for _, a := range arrived {
		restored := t.deleted[a.path]
		if restored == nil || a.Slug == "" { // a name that holds only a number may be another record's
			restored = &life{}
			t.lives = append(t.lives, restored)
		}
		t.settle(restored, a)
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

// A sign is what two files share if they are one record. Likeness of text is never
// enough, as it is for git, since records from one template are alike.
type sign struct {
	of        func(*tracer, arrival) string // "" if the file has none
	needsText bool                          // most of the text must be the same too
}

// The signs, from the surest down.
var signs = []sign{
	{of: func(_ *tracer, a arrival) string { return a.ID + " " + a.Slug }},
	{of: func(_ *tracer, a arrival) string { return outline.Slug(a.Slug) }, needsText: true},
	{of: (*tracer).title, needsText: true},
	{of: func(_ *tracer, a arrival) string { return a.ID }, needsText: true},
}

// pair continues each life whose sign only it and one arrival have. It returns the others.
func (t *tracer) pair(left []*life, arrived []arrival, s sign) (unpaired []*life, unclaimed []arrival) {
	leavers := map[string][]*life{}
	for _, l := range left {
		key := s.of(t, l.asArrival())
		leavers[key] = append(leavers[key], l)
	}
	arrivals := map[string]int{}
	for _, a := range arrived {
		arrivals[s.of(t, a)]++
	}
	paired := map[*life]bool{}
	for _, a := range arrived {
		key := s.of(t, a)
		isUnique := key != "" && arrivals[key] == 1 && len(leavers[key]) == 1
		if !isUnique || (s.needsText && !t.keepsText(leavers[key][0].asArrival(), a)) {
			unclaimed = append(unclaimed, a)
			continue
		}
		paired[leavers[key][0]] = true
		t.settle(leavers[key][0], a)
	}
	return slices.DeleteFunc(left, func(l *life) bool { return paired[l] }), unclaimed
}

func (l *life) asArrival() arrival { return arrival{fileName: l.last(), blob: l.blob} }

func (t *tracer) title(a arrival) string {
	if r := t.read(a); r != nil {
		return outline.Slug(r.Title)
	}
	return ""
}

func (t *tracer) keepsText(before, after arrival) bool {
	old, now := t.read(before), t.read(after)
	if old == nil || now == nil {
		return false
	}
	tooShortToDiffer := len(phrases(old)) == 0 && len(phrases(now)) == 0
	return tooShortToDiffer || sameText(old, now)
}

// read returns a file as a record, or nil if the clone lacks it.
func (t *tracer) read(a arrival) *records.Record {
	if a.record != nil {
		return a.record
	}
	key := a.blob + a.path
	r, known := t.parsed[key]
	if !known {
		if data, err := t.blobs.Read(a.blob, disk.MaxRecord); err == nil {
			r = t.log.Draft(source.Decode(a.path, data))
		}
		t.parsed[key] = r
	}
	return r
}
