package snapshot

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/upstream"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// mounts is the upstream logs that a snapshot, and those derived from it, have read. No edit here can change one.
type mounts struct {
	ctx    context.Context                              // lasts as long as the snapshots
	watch  *Watch                                       // may be nil
	asOf   func(records.Origin) (records.Source, error) // opens an upstream as it was in the past; nil for today
	opened parallel.Memo[mountKey, mount]
}

type mountKey struct {
	name, dir string
	origin    records.Origin
}

type mount struct {
	sketch  *records.Outline
	address func() string
	err     error
}

// attach gives each upstream of a sketch its log, or the reason that it has none.
func (m *mounts) attach(sketch *records.Outline) {
	for _, u := range sketch.Upstreams() {
		if u.Problem != nil {
			continue
		}
		key := mountKey{name: u.Name.Text, dir: u.Dir, origin: u.Origin}
		opened := m.opened.Get(key, func() mount { return m.open(key) })
		if opened.err != nil {
			u.Fail(opened.err)
			continue
		}
		u.Attach(opened.sketch)
		u.Address = opened.address
	}
}

func (m *mounts) open(key mountKey) mount {
	src, err := m.files(key.origin)
	if m.watch != nil && src.Root != "" {
		src = m.watch.watched(src)
	}
	if err != nil {
		return mount{err: err}
	}
	sketch, err := records.Mount(key.name, newFiles(src).source(), key.dir)
	address := sync.OnceValue(func() string { return upstream.Address(m.ctx, key.origin) })
	return mount{sketch: sketch, address: address, err: err}
}

func (m *mounts) files(origin records.Origin) (records.Source, error) {
	if m.asOf != nil {
		return m.asOf(origin)
	}
	return upstream.Open(m.ctx, origin)
}

// WithCheckoutsOf returns the snapshot with the upstreams that lie inside the repository as a commit had them.
// An overlay cannot put those back, since their files are not the snapshot's.
func (s *Snapshot) WithCheckoutsOf(commit string) *Snapshot {
	isInside := func(u *records.Upstream) bool {
		_, inside := u.Origin.Inside(s.Root)
		return inside
	}
	if !slices.ContainsFunc(s.Sketch().Upstreams(), isInside) {
		return s
	}
	then := &mounts{ctx: s.logs.mounts.ctx}
	then.asOf = func(o records.Origin) (records.Source, error) { return upstream.OpenAsOf(then.ctx, o, s.Root, commit) }
	files := s.files.with(nil)
	return assemble(s.Options, files, findLogs(files, then, s.LogDirs), s.scans.without(nil, true), s.base)
}

// NeedUpstreams fails if some upstream cannot be read, since any answer would then leave its decisions out.
func (s *Snapshot) NeedUpstreams() error {
	for _, u := range s.Sketch().Upstreams() {
		if u.Problem != nil {
			return fmt.Errorf("%s: %s", u.Problem.Pos, u.Problem.Message)
		}
	}
	return nil
}

// UpstreamsIn returns the citations that name an upstream in some words of a file, such as the value of a field.
func (s *Snapshot) UpstreamsIn(file, words string) []cite.Citation {
	if len(s.Sketch().Upstreams()) == 0 {
		return nil
	}
	return s.resolver().UpstreamsIn(scan.New(source.Decode(file, []byte(words))))
}
