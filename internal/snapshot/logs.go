package snapshot

import (
	"path"
	"slices"
	"sync"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// logs is the sketch of a repository's logs, and the files that it rests on.
type logs struct {
	sketch *records.Outline
	mounts *mounts
	inputs sync.Map // the set of paths that have been read to find and parse them
}

func findLogs(files *files, mounts *mounts, dirs []string) *logs {
	l := &logs{mounts: mounts}
	src := files.source()
	src.Read = func(path string, limit int64) (*source.File, error) {
		l.inputs.Store(path, true)
		return files.read(path, limit)
	}
	l.sketch = records.Sketch(src, dirs...)
	files.listing.Files = l.sketch.Files() // so an upstream that lies in the repository is neither checked nor changed
	mounts.attach(l.sketch)
	return l
}

// dependOn reports whether the changes could alter the logs, or what a citation of them means.
func (l *logs) dependOn(changes Overlay) bool {
	for path := range changes {
		_, wasRead := l.inputs.Load(path)
		namesProjects := path == "go.mod" // a citation may be of a dependency's record
		if wasRead || namesProjects || l.sketch.Has(path) || l.hasIndex(path) {
			return true
		}
	}
	return false
}

// hasIndex reports whether a file is a log's own page, whose rows bear on the numbers that the log lacks.
func (l *logs) hasIndex(file string) bool {
	if !naming.MayBeIndex(path.Base(file)) {
		return false // without parsing the records
	}
	owns := func(log *records.Log) bool { return slices.Contains(log.Pages, file) }
	return slices.ContainsFunc(l.sketch.Repo().Logs, owns)
}

// Pages returns what the logs' own files say: the records, the indexes and adr.yaml.
func (s *Snapshot) Pages() []*cite.File { return s.pages() }

func (s *Snapshot) readPages() []*cite.File {
	var texts []*source.File
	var others []string
	for _, log := range s.Repo().Logs {
		for _, r := range log.Records {
			texts = append(texts, r.File)
		}
		others = append(others, log.Pages...)
		if log.Config.Path != "" {
			others = append(others, log.Config.Path)
		}
	}
	texts = slices.Compact(texts) // a whole log may be one file
	slices.Sort(others)
	for _, path := range slices.Compact(others) {
		if text, err := s.files.read(path, disk.MaxRecord); err == nil {
			texts = append(texts, text)
		}
	}

	pages := make([]*cite.File, len(texts))
	parallel.Each(len(texts), func(_, i int) { pages[i] = s.Page(texts[i]) })
	return pages
}

// Page reads a text as one of the logs' own files, in which only links and waivers count.
func (s *Snapshot) Page(text *source.File) *cite.File { return s.resolver().Page(scan.New(text)) }

// InLog reports whether a file is one of the logs' own: a record, an index, adr.yaml or a baseline.
func (s *Snapshot) InLog(path string) bool {
	owns := func(log *records.Log) bool { return log.Config.Path == path || slices.Contains(log.Pages, path) }
	return s.Sketch().Has(path) || slices.ContainsFunc(s.Repo().Logs, owns) || slices.Contains(s.BaselineFiles(""), path)
}
