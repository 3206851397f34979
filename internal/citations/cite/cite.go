// Package cite resolves what files say about records, and leaves out what only
// looks like a citation: examples, test data and other projects' records.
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
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A File is what one text file says about the records.
type File struct {
	*scan.File
	Logs      []*records.Log // those that govern it
	Citations []Citation
	DeadLinks []DeadLink
	Targets   []TargetUse
	Defines   []string // the numbers that no log has, and that the page decides in sections of its own

	resolver *Resolver
	testUses map[records.Ref]testUse
	ids      int // how many of the citations are ids, while those that are paths are being added

	// What the methods of the same names have worked out.
	known struct {
		kind                   lazy.Value[kind]
		handlesIDs, isContents lazy.Value[bool]
		citesWholeLog          lazy.Value[bool]
		defined                lazy.Value[map[string]bool]
		absent                 lazy.Value[map[records.Ref]bool]
		exampleSections        lazy.Value[source.Spans]
	}
}

func (f *File) kind() kind { return f.known.kind.Get(f.findKind) }

// handlesIDs reports whether the file is code that parses or prints ids, and so is full of examples.
func (f *File) handlesIDs() bool {
	return f.known.handlesIDs.Get(func() bool { return !f.Prose && idPattern().MatchString(f.Text) })
}

// isContents reports whether the file is a table of contents.
func (f *File) isContents() bool { return f.known.isContents.Get(f.findContents) }

func (f *File) citesWholeLog() bool { return f.known.citesWholeLog.Get(f.findWholeLog) }

func (f *File) defined() map[string]bool { return f.known.defined.Get(f.findDefined) }

func (f *File) absent() map[records.Ref]bool { return f.known.absent.Get(f.findAbsent) }

func (f *File) exampleSections() source.Spans {
	return f.known.exampleSections.Get(f.findExampleSections)
}

// A Resolver works out what texts say about the records of one repository.
type Resolver struct {
	repo      *records.Repo
	needles   []string                // what finds a path to a record that is named like 0007-title.rst or DR-006-title.md
	prefixes  map[string]records.Name // "DR-", and one name that has it
	project   func() project
	retiring  func() *needles.Set
	retired   func() map[retiredName][]records.Target
	ownFiles  map[string]bool                  // the logs' pages, and their dispositions, whose ids are history
	logsAt    map[string][]*records.Log        // by Root
	logsWith  map[int][]*records.Log           // by the family of one of their records
	logsNamed func() map[string][]*records.Log // by the stem of a word in one of their folders
	byDigits  func() map[string][]string
	outside   parallel.Memo[string, string]
	noted     parallel.Memo[*records.Log, map[int]bool]
	lookups   parallel.Memo[lookupKey, []*records.Record]

	unknownInRecords func() map[int]bool
	sharesNumbers    func() bool
}

// New returns a resolver.
func New(repo *records.Repo) *Resolver {
	r := &Resolver{repo: repo, prefixes: map[string]records.Name{}}
	for record := range repo.Records() {
		r.needles = withNeedle(r.needles, record.Path, record.Name)
		if prefix := prefixOf(record.Name); prefix != "" {
			r.prefixes[prefix] = record.Name
		}
	}
	r.project = sync.OnceValue(r.readProject)
	r.retiring = sync.OnceValue(r.mayRetire)
	r.retired = sync.OnceValue(r.indexRetired)
	r.logsNamed = sync.OnceValue(r.indexFolders)
	r.byDigits = sync.OnceValue(r.indexByDigits)
	r.unknownInRecords = sync.OnceValue(r.findUnknownInRecords)
	r.sharesNumbers = sync.OnceValue(r.findSharesNumbers)
	r.indexLogs()
	return r
}

// withNeedle adds to a list what finds a record, if neither "adr" nor a number and ".md" would.
func withNeedle(needles []string, file string, name records.Name) []string {
	needle := prefixOf(name)
	if ext := path.Ext(file); needle == "" && ext != ".md" && !name.Marked {
		needle = ext
	}
	if needle == "" || slices.Contains(needles, needle) {
		return needles
	}
	return append(needles, needle)
}

// Needles returns what a file may cite without saying "adr" or ".md", sorted.
func Needles(logs *records.Sketch) []string {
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
func Candidates(logs *records.Sketch, paths []string) []string {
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
		isSettings := path.Base(s.Path) == contract.FileName // whose faults are the contract rule's
		return isSettings || (tree.RoleOf(s.Path) | tree.RoleOf(s.Path+"/")).Has(unread) || r.excluded(s.Path)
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
	return &File{File: text, Logs: r.repo.LogsFor(text.Path), resolver: r, testUses: map[records.Ref]testUse{}}
}

// File returns what a file says about the records, or nil if it says nothing.
func (r *Resolver) File(text *scan.File) *File {
	isOwnFile := r.ownFiles[text.Path] || path.Base(text.Path) == contract.FileName || baseline.Is(text.Text)
	if isOwnFile || text.Role.Has(unread) || r.excluded(text.Path) {
		return nil
	}
	f := r.newFile(text)
	ids := r.ids(text)
	paths := text.Paths(r.needles...)
	f.Citations = slices.Grow(f.Citations, len(ids))
	for _, id := range ids {
		if c, ok := r.resolve(f, id, ids, paths); ok {
			f.Citations = append(f.Citations, c)
		}
	}
	f.ids = len(f.Citations)
	r.followPaths(f, paths, true)
	slices.SortStableFunc(f.Citations, func(a, b Citation) int { return a.Start - b.Start })
	f.Targets = r.targets(f)
	if len(f.Citations)+len(f.DeadLinks)+len(f.Targets)+len(f.Defines)+len(f.Waivers()) == 0 {
		return nil
	}
	return f
}

// Page reads a record, an index or adr.yaml. Their prose is history, so only
// links and waivers count.
func (r *Resolver) Page(text *scan.File) *File {
	f := r.newFile(text)
	record := r.repo.At(f.Path)
	archived := record != nil && record.Archived
	if text.Prose && !archived {
		r.followPaths(f, text.Paths(r.needles...), false)
	}
	return f
}
