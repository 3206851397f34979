// Package cite resolves what files say about records, and leaves out what only
// looks like a citation: examples, test data and other projects' records.
// Every such reason is a row of [Signs], in signs.go.
package cite

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/needles"
	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/baseline"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/lang"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A File is what one text file says about the records.
type File struct {
	*scan.File
	Logs        []*records.Log // those that govern it
	Citations   []Citation
	DeadLinks   []DeadLink
	WrongLabels []WrongLabel
	Targets     []TargetUse

	resolver *Resolver
	isInLog  bool        // it is a record, or one of a log's own pages
	excluded bool        // by a log's settings
	ids      []scan.ID   // all that are written in it, whether or not they count
	paths    []scan.Path // likewise
	byID     int         // how many of the citations are ids, while those that are paths are being added

	// What the signs have worked out.
	known struct {
		kind                   lazy.Value[pageKind]
		handlesIDs, isContents lazy.Value[bool]
		decided                lazy.Value[map[string]bool]
		madeUp                 lazy.Value[map[records.Ref]bool]
	}
}

// longestLine is how much of a line is read, on either side of a mention.
const longestLine = 1000

// line returns the span of the line that holds offset, or of its nearest part if it is long.
func (f *File) line(offset int) source.Span {
	after, _, _ := strings.Cut(f.After(offset, longestLine), "\n")
	return source.Span{Start: offset - len(f.Before(offset, longestLine)), End: offset + len(after)}
}

// A Resolver works out what texts say about the records of one repository.
type Resolver struct {
	repo      *records.Repo
	needles   []string                // what finds a path to a record named like 0007-x.rst, DR-006-x.md or adr/x.md
	prefixes  map[string]records.Name // "DR-", and one name that has it
	project   func() project
	retiring  func() *needles.Set
	retired   func() map[retiredName][]records.Target
	ownFiles  map[string]bool                  // the logs' pages, and their dispositions, whose ids are history
	logsAt    map[string][]*records.Log        // by Root
	logsWith  map[int][]*records.Log           // by the family of one of their records
	logsNamed func() map[string][]*records.Log // by the stem of a word in one of their folders
	fileNames func() map[string]bool
	upstreams []*records.Upstream // those that could be read
	lookups   parallel.Memo[lookupKey, []*records.Record]
}

// New returns a resolver.
func New(repo *records.Repo) *Resolver {
	r := &Resolver{repo: repo, prefixes: map[string]records.Name{}}
	for record := range repo.AllRecords() {
		r.needles = withNeedle(r.needles, record.Path, record.Name)
		if prefix := prefixOf(record.Name); prefix != "" {
			r.prefixes[prefix] = record.Name
		}
	}
	r.upstreams = slices.DeleteFunc(slices.Clone(repo.Upstreams), func(u *records.Upstream) bool { return u.Log == nil })
	r.project = sync.OnceValue(r.readProject)
	r.retiring = sync.OnceValue(r.mayRetire)
	r.retired = sync.OnceValue(r.indexRetired)
	r.logsNamed = sync.OnceValue(r.indexFolders)
	r.fileNames = sync.OnceValue(r.indexFileNames)
	r.indexLogs()
	return r
}

// withNeedle adds to a list what finds a record, if neither "adr" nor a number and ".md" would.
func withNeedle(needles []string, file string, name records.Name) []string {
	needle := prefixOf(name)
	_, _, isNamedLikeRecord := naming.ParsePath(file)
	switch ext := path.Ext(file); {
	case name.Number == "" && !isNamedLikeRecord:
		needle = path.Base(path.Dir(file)) + "/"
	case needle == "" && ext != ".md" && !name.Marked:
		needle = ext
	}
	if needle == "" || slices.Contains(needles, needle) {
		return needles
	}
	return append(needles, needle)
}

// Needles returns what a file may cite without saying "adr" or ".md", sorted.
func Needles(logs *records.Outline) []string {
	var needles []string
	for file, name := range logs.Names() {
		needles = withNeedle(needles, file, name)
	}
	needles = append(needles, logs.Targets()...)
	slices.Sort(needles)
	return slices.Compact(needles)
}

// unread is the roles of files whose citations do not count.
const unread = tree.Vendored | tree.Fixture | tree.Generated | tree.Template | tree.Changelog | tree.Archive

// Candidates returns the files that are worth searching, to judge by their
// paths. Records are left to [Resolver.Page].
func Candidates(logs *records.Outline, paths []string) []string {
	homes := map[string]bool{}
	for file := range logs.Names() {
		homes[path.Dir(file)] = true
	}
	wanted := make([]string, 0, len(paths))
	for dir, files := range tree.ByFolder(paths) {
		// Working out a file's role costs more than reading it, so only a doubtful folder's are asked.
		if doubtful := homes[dir] || tree.FolderRole(dir).Has(unread); !doubtful {
			wanted = append(wanted, files...)
			continue
		}
		for _, file := range files {
			if !tree.RoleOf(file).Has(unread) && !logs.Has(file) {
				wanted = append(wanted, file)
			}
		}
	}
	return wanted
}

// Relevant returns those of the skipped files and folders whose citations would have counted.
func (r *Resolver) Relevant(skipped []source.Skip) []source.Skip {
	return slices.DeleteFunc(slices.Clone(skipped), func(s source.Skip) bool {
		role := tree.RoleOf(s.Path)
		kind := lang.Of(s.Path).Kind
		if mayBeFolder := kind == lang.Unknown; mayBeFolder {
			role |= tree.FolderRole(s.Path)
		}
		isTestData := role.Has(tree.Test) && kind != lang.Program && path.Ext(s.Path) != ""
		isContract := path.Base(s.Path) == contract.FileName // whose faults are the contract rule's
		return isContract || isTestData || role.Has(unread) || r.excluded(s.Path)
	})
}

func (r *Resolver) indexLogs() {
	r.ownFiles = map[string]bool{}
	r.logsAt = map[string][]*records.Log{}
	r.logsWith = map[int][]*records.Log{}
	for _, log := range r.repo.Logs {
		r.logsAt[log.Root] = append(r.logsAt[log.Root], log)
		for i, record := range log.Records {
			if i == 0 || record.Family() != log.Records[i-1].Family() {
				r.logsWith[record.Family()] = append(r.logsWith[record.Family()], log)
			}
		}
		for _, page := range log.Pages {
			r.ownFiles[page] = true
		}
		if dispositions := log.Config.Policy.Dispositions; dispositions != nil {
			r.ownFiles[log.Path(dispositions.File.Text)] = true
		}
	}
}

// excluded reports whether some log keeps a file's citations from counting.
func (r *Resolver) excluded(file string) bool {
	for dir := range tree.Enclosing(file) {
		for _, log := range r.logsAt[dir] {
			if log.Config.Cite.Excludes(strings.TrimPrefix(file, dir+"/")) {
				return true
			}
		}
	}
	return false
}

func (r *Resolver) newFile(text *scan.File) *File {
	return &File{
		File:     text,
		Logs:     r.repo.CitedFrom(text.Path),
		resolver: r,
		isInLog:  r.ownFiles[text.Path] || r.repo.At(text.Path) != nil,
		excluded: r.excluded(text.Path),
		paths:    text.Paths(r.needles...),
	}
}

// File returns what a file says about the records, or nil if it says nothing.
func (r *Resolver) File(text *scan.File) *File {
	if text.Role.Has(unread) {
		return nil
	}
	return r.read(text)
}

// Generated is [Resolver.File] for code or a page that is left alone only because a tool wrote it.
func (r *Resolver) Generated(text *scan.File) *File {
	isOutput := !text.Prose && lang.Of(text.Path).Kind == lang.Unknown // of one run, as a .log is
	if text.Role&unread != tree.Generated || isOutput {
		return nil
	}
	return r.read(text)
}

func (r *Resolver) read(text *scan.File) *File {
	if r.ownFiles[text.Path] || isSettings(text) || r.excluded(text.Path) {
		return nil
	}
	f := r.newFile(text)
	f.ids = r.ids(text)
	for _, id := range f.ids {
		if c, ok := r.resolve(f, id); ok && c.counts() {
			f.Citations = append(f.Citations, c)
		}
	}
	f.byID = len(f.Citations)
	r.followPaths(f, true)
	slices.SortStableFunc(f.Citations, func(a, b Citation) int { return a.Start - b.Start })
	f.Targets = r.targets(f)
	waivers := len(f.Waivers()) + len(f.MalformedWaivers())
	if len(f.Citations)+len(f.DeadLinks)+len(f.WrongLabels)+len(f.Targets)+waivers == 0 {
		return nil
	}
	return f
}

// isSettings reports whether a file is an adr.yaml or a baseline.
func isSettings(text *scan.File) bool {
	return path.Base(text.Path) == contract.FileName || baseline.Is(text.Text)
}

// Page reads a record, an index or adr.yaml. Their prose is history, so only
// links and waivers count.
func (r *Resolver) Page(text *scan.File) *File {
	f := r.newFile(text)
	record := r.repo.At(f.Path)
	archived := record != nil && record.Archived
	if text.Prose && !archived {
		r.followPaths(f, false)
	}
	return f
}
