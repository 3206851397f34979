// Package scope decides what one pass of the rules answers for, and loads it.
package scope

import (
	"iter"
	"slices"
	"sync"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A Scope is the part of the graph that one pass reports on: some files, and
// perhaps the logs. Between them, the passes of a run cover each thing once.
type Scope struct {
	Options *Options
	*Workspace

	Logs    []*records.Log // empty unless the pass is the Lead
	Files   []*cite.File   // those that say anything about records, and the pages of Logs
	Skipped []source.Skip
	Lead    bool // the pass reports on the repository as a whole
	Typed   bool // the pass is a Go package, so uses of declarations are known

	covered []string
	byPath  map[string]*cite.File
}

func newScope(opts *Options, w *Workspace, lead bool, files []string) *Scope {
	s := &Scope{Options: opts, Workspace: w, Lead: lead, covered: files, byPath: map[string]*cite.File{}}
	var loading sync.WaitGroup
	if lead { // git answers, and the records load, while the files are scanned
		go s.History().Adds()
		loading.Go(func() {
			s.Logs = w.Repo.Logs
			s.Files, s.Skipped = w.pages(s.Logs), w.resolver.Matter(w.Repo.Skipped)
		})
	}
	cited, skipped := w.resolver.Files(files)
	loading.Wait()
	s.Files, s.Skipped = append(s.Files, cited...), append(s.Skipped, skipped...)
	for _, f := range s.Files {
		s.byPath[f.Path] = f
	}
	if lead && len(s.Logs) == 0 && opts.Blind != nil {
		opts.Blind("found no decision records; adrvet check says where it looked")
	}
	return s
}

// Records yields the readable records of the logs. Those of an archive with its
// own numbers are history, and no rule judges them.
func (s *Scope) Records() iter.Seq[*records.Record] {
	return func(yield func(*records.Record) bool) {
		for _, log := range s.Logs {
			for _, r := range log.Records {
				if !r.Unreadable && !yield(r) {
					return
				}
			}
		}
	}
}

// TypedRecords yields the records that adr/v1 governs and whose kind is
// declared. Any other kind is the kind rule's to report, once.
func (s *Scope) TypedRecords() iter.Seq2[*records.Record, *contract.Kind] {
	return func(yield func(*records.Record, *contract.Kind) bool) {
		for r := range s.Records() {
			if kind := r.Kind(); kind != nil && !yield(r, kind) {
				return
			}
		}
	}
}

// Citations yields the citations in the files.
func (s *Scope) Citations() iter.Seq[cite.Citation] {
	return func(yield func(cite.Citation) bool) {
		for _, f := range s.Files {
			for _, c := range f.Citations {
				if !yield(c) {
					return
				}
			}
		}
	}
}

// File returns what a file says about the records, or nil if it is not in Files.
func (s *Scope) File(path string) *cite.File { return s.byPath[path] }

// Covers reports whether this pass has read a file, even if it said nothing.
func (s *Scope) Covers(path string) bool {
	_, ok := slices.BinarySearch(s.covered, path)
	return ok && s.Repo.At(path) == nil || s.byPath[path] != nil
}

// Text returns any file of the repository, or nil if it cannot be read.
func (s *Scope) Text(path string) *scan.File {
	if f := s.byPath[path]; f != nil {
		return f.File
	}
	return s.texts.Get(path, func() *scan.File {
		f, err := s.Repo.Read(path, disk.MaxSource)
		if err != nil {
			return nil
		}
		return scan.New(f)
	})
}

// History returns what the repository was at the base.
func (s *Scope) History() *history.History { return s.Options.History(s.Repo) }

// Config returns the settings that apply to a file.
func (s *Scope) Config(path string) *contract.Config {
	if r := s.Repo.At(path); r != nil {
		return r.Log.Config
	}
	logs := s.Repo.LogsFor(path)
	for _, log := range logs {
		if log.Config.Path == path || slices.Contains(log.Pages, path) {
			return log.Config
		}
	}
	for _, log := range logs {
		if log.Config.Path != "" || log == logs[len(logs)-1] {
			return log.Config
		}
	}
	return contract.Default()
}
