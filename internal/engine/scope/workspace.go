package scope

import (
	"path/filepath"
	"slices"
	"sync"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/baseline"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// A Workspace is what the passes over one repository share.
type Workspace struct {
	Repo     *records.Repo // its records are loaded if the pass has logs or citations
	Baseline func() Baseline

	resolver *cite.Resolver
	texts    parallel.Memo[string, *scan.File]
	cited    parallel.Memo[string, *cite.File]
}

// A Baseline is the entries of every baseline file in force.
type Baseline struct {
	Entries  []baseline.Entry
	Counts   map[baseline.Key]int
	Problems []node.Problem
}

func newWorkspace(repo *records.Repo, opts *Options) *Workspace {
	w := &Workspace{Repo: repo, resolver: cite.New(repo)}
	w.Baseline = sync.OnceValue(func() Baseline { return w.readBaseline(opts) })
	return w
}

// Cited returns what any file of the repository says about the records, or nil.
func (w *Workspace) Cited(path string) *cite.File {
	return w.cited.Get(path, func() *cite.File {
		if files, _ := w.resolver.Files([]string{path}); len(files) > 0 {
			return files[0]
		}
		return nil
	})
}

// pages returns the logs' own files.
func (w *Workspace) pages(logs []*records.Log) []*cite.File {
	var texts []*source.File
	var others []string
	for _, log := range logs {
		for _, r := range log.Records {
			texts = append(texts, r.File)
		}
		others = append(append(others, log.Pages...), log.Config.Path)
	}
	slices.Sort(others)
	for _, path := range slices.Compact(others) {
		if f, err := w.Repo.Read(path, disk.MaxRecord); path != "" && err == nil {
			texts = append(texts, f)
		}
	}
	texts = slices.Compact(texts) // a whole log may be one file
	pages := make([]*cite.File, len(texts))
	parallel.Each(len(texts), func(_, i int) { pages[i] = w.resolver.Page(scan.New(texts[i])) })
	return pages
}

// BaselineFiles returns the baseline that the options name, or else those of
// the logs. The paths are relative to the repository root.
func BaselineFiles(repo *records.Repo, opts *Options) []string {
	if filepath.IsAbs(opts.Baseline) {
		return []string{tree.Relative(repo.Root, opts.Baseline)}
	} else if opts.Baseline != "" {
		return []string{filepath.ToSlash(filepath.Clean(opts.Baseline))}
	}
	var files []string
	for _, log := range repo.Logs {
		if name := log.Config.Lint.Baseline.Text; name != "" && !slices.Contains(files, log.Path(name)) {
			files = append(files, log.Path(name))
		}
	}
	return files
}

func (w *Workspace) readBaseline(opts *Options) Baseline {
	b := Baseline{Counts: map[baseline.Key]int{}}
	if opts.NoBaseline {
		return b
	}
	for _, path := range BaselineFiles(w.Repo, opts) {
		f, err := w.Repo.Read(path, disk.MaxSource)
		if err != nil {
			b.Problems = append(b.Problems, node.Problem{Pos: source.Start(path), Message: "cannot read this baseline: " + err.Error()})
			continue
		}
		entries, problem := baseline.Decode(f)
		if problem != nil {
			b.Problems = append(b.Problems, *problem)
		}
		b.Entries = append(b.Entries, entries...)
	}
	for _, e := range b.Entries {
		b.Counts[e.Key] += e.Count
	}
	return b
}
