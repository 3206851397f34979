// Package cite resolves what files say about records, and leaves out what only
// looks like a citation: examples, test data and other projects' records.
package cite

import (
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/baseline"
	"github.com/adrvet/adrvet/internal/scan"
	"github.com/adrvet/adrvet/internal/tree"
	"github.com/adrvet/adrvet/records"
)

// A File is what one text file says about the records.
type File struct {
	*scan.File
	Logs      []*records.Log // those that govern it
	Citations []Citation
	DeadLinks []DeadLink
	Targets   []TargetUse
	Waivers   []scan.Waiver

	ids int // how many of the citations are ids, while those that are paths are being added
}

// A Citation is a mention of a record in a file that is not one.
type Citation struct {
	scan.ID
	File    *File
	Text    string            // the id, as in "ADR-007"
	Records []*records.Record // what it resolves to: a whole family, or nothing
	ByPath  bool              // it is the record's path, not its id
	Outer   *records.Log      // an enclosing log, if only that has the number
}

// Pos returns where the citation begins.
func (c Citation) Pos() token.Position { return c.File.Pos(c.Start) }

// Historical reports whether the citation is in a page that tells how things once were.
func (c Citation) Historical() bool { return c.File.Role.Has(tree.Dated) }

// Beside reports whether the same comment or paragraph also cites one of the records.
func (c Citation) Beside(list []*records.Record) bool {
	passage := c.File.Passage(c.Start)
	all := c.File.Citations
	i, _ := slices.BinarySearchFunc(all, passage.Start, func(c Citation, start int) int { return c.Start - start })
	for ; i < len(all) && all[i].Start < passage.End; i++ {
		if slices.ContainsFunc(all[i].Records, func(r *records.Record) bool { return slices.Contains(list, r) }) {
			return true
		}
	}
	return false
}

var pastTense = regexp.MustCompile(`(?i)super[sc]ed|replac|former|previous|original|no longer|used to|deprecat|legacy|histor`)

// TellsHistory reports whether the comment or paragraph speaks of how the record came or went.
func (c Citation) TellsHistory() bool {
	var older []*records.Record
	for _, r := range c.Records {
		for _, e := range r.In(records.SupersededBy) {
			older = append(older, e.From)
		}
		for _, e := range r.Out(records.Supersedes) {
			older = append(older, e.To)
		}
	}
	passage := c.File.Passage(c.Start)
	return c.Beside(older) || pastTense.MatchString(c.File.Text[passage.Start:passage.End])
}

// A Resolver reads the files of one repository.
type Resolver struct {
	repo    *records.Repo
	needles func() []string
	project func() project
}

// New returns a resolver. It loads the records only once a file mentions one.
func New(repo *records.Repo) *Resolver {
	r := &Resolver{repo: repo}
	r.needles, r.project = sync.OnceValue(r.findNeedles), sync.OnceValue(r.readProject)
	return r
}

// findNeedles returns what a file may cite without saying "adr".
func (r *Resolver) findNeedles() []string {
	var needles []string
	for _, log := range r.repo.Logs {
		if name := path.Base(log.Dir); len(log.Records) > 0 && !log.Records[0].Marked && !strings.Contains(strings.ToLower(name), "adr") && name != "." {
			needles = append(needles, name+"/")
		}
	}
	for _, target := range r.repo.MayRetire() {
		needles = append(needles, target.Name)
	}
	slices.Sort(needles)
	return slices.Compact(needles)
}

const unread = tree.Vendored | tree.Fixture | tree.Generated | tree.Template | tree.Changelog | tree.Archive

// Files reads the given files from disk, and returns those that say anything.
// Records are left to [Resolver.Page].
func (r *Resolver) Files(paths []string) ([]*File, []tree.Skip) {
	var dir string
	var skipDir bool
	wanted := slices.DeleteFunc(slices.Clone(paths), func(file string) bool {
		parent, base := path.Split(file)
		if parent != dir {
			dir, skipDir = parent, tree.FolderRole(parent).Has(unread)
		}
		return skipDir || base == contract.FileName || r.repo.At(file) != nil
	})
	files := make([]*File, len(wanted))
	skipped := scan.Search(r.repo.Root, wanted, r.needles(), func(i int, f *scan.File) { files[i] = r.read(f) })
	return slices.DeleteFunc(files, func(f *File) bool { return f == nil }), r.Matter(skipped)
}

// Matter returns those of the skipped files and folders whose citations would have counted.
func (r *Resolver) Matter(skipped []tree.Skip) []tree.Skip {
	return slices.DeleteFunc(slices.Clone(skipped), func(s tree.Skip) bool {
		return (tree.RoleOf(s.Path) | tree.FolderRole(s.Path)).Has(unread) || r.excluded(s.Path)
	})
}

func (r *Resolver) excluded(file string) bool {
	return slices.ContainsFunc(r.repo.Logs, func(log *records.Log) bool {
		return slices.Contains(log.Pages, file) ||
			tree.Within(file, log.Root) && log.Config.Cite.Excludes(strings.TrimPrefix(file, log.Root+"/"))
	})
}

func (r *Resolver) read(text *scan.File) *File {
	if text.Role.Has(unread) || baseline.Is(text.Text) || r.excluded(text.Path) {
		return nil
	}
	f := &File{File: text, Logs: r.repo.LogsFor(text.Path), Waivers: text.Waivers()}
	ids, paths := text.IDs(), text.Paths()
	for _, id := range ids {
		if c, ok := r.resolve(f, id, ids, paths); ok {
			f.Citations = append(f.Citations, c)
		}
	}
	f.ids = len(f.Citations)
	r.followPaths(f, paths, true)
	slices.SortStableFunc(f.Citations, func(a, b Citation) int { return a.Start - b.Start })
	f.Targets = r.targets(f)
	if len(f.Citations)+len(f.DeadLinks)+len(f.Targets)+len(f.Waivers) == 0 {
		return nil
	}
	r.repo.Load()
	return f
}

// Page reads a record, an index or adr.yaml. Their prose is history, so only
// links and waivers count.
func (r *Resolver) Page(text *scan.File) *File {
	f := &File{File: text, Logs: r.repo.LogsFor(text.Path), Waivers: text.Waivers()}
	if record := r.repo.At(f.Path); text.Prose && (record == nil || !record.Archived) {
		r.followPaths(f, text.Paths(), false)
	}
	return f
}

func (r *Resolver) resolve(f *File, id scan.ID, ids []scan.ID, paths []scan.Path) (Citation, bool) {
	if !f.Speaks(id.Start) {
		return Citation{}, false
	}
	c := Citation{ID: id, File: f, Text: strings.Join(strings.Fields(id.Owner+" ADR "+id.Series+" "+f.Text[id.Digits.Start:id.Digits.End]), "-")}
	ours := id.Owner == "" && id.Series == ""
	for _, log := range f.Logs {
		c.Records = append(c.Records, log.Lookup(id.Ref)...)
		ours = ours || log.Uses(id.Ref)
	}
	if linked := r.linked(f, id.Link); linked != nil && linked.Family() == id.Family() && !slices.Contains(c.Records, linked) {
		c.Records = []*records.Record{linked}
		return c, !r.shelved(linked)
	}
	if len(c.Records) == 0 {
		c.Outer = r.outer(f, id.Ref)
	}
	return c, ours && !r.foreign(c, paths) && !isTestData(c, ids)
}

func (r *Resolver) linked(f *File, link string) *records.Record {
	if link, _, _ = strings.Cut(link, "#"); link == "" {
		return nil
	}
	return r.repo.At(path.Join(path.Dir(f.Path), link))
}

// shelved reports whether a record is in an archive with its own numbers.
// Whoever gives the path to one knows that it is there.
func (r *Resolver) shelved(record *records.Record) bool {
	return !slices.Contains(r.repo.Logs, record.Log)
}

func (r *Resolver) outer(f *File, ref records.Ref) *records.Log {
	for _, log := range slices.Backward(r.repo.Logs) {
		if tree.Within(f.Path, log.Root) && len(log.Lookup(ref)) > 0 {
			return log
		}
	}
	return nil
}

// isTestData reports whether a test's comment speaks of a number that the test itself makes up.
func isTestData(c Citation, ids []scan.ID) bool {
	f := c.File
	if !f.InTest(c.Start) {
		return false
	}
	made := slices.ContainsFunc(ids, func(id scan.ID) bool {
		literal, quoted := f.Strings().At(id.Start)
		// A sentence that cites the record is a failure message, not data.
		return id.Ref == c.Ref && quoted && (len(c.Records) == 0 || strings.TrimLeft(f.Text[literal.Start:id.Start], "#[ ") == "")
	})
	if len(c.Records) == 0 {
		scan.Occurrences(f.Text, c.Number, func(at int) {
			start := len(strings.TrimRight(f.Text[:at], "0"))
			made = made || !f.InComment(at) && !scan.IsWord(f.Text, start-1) && !scan.IsWord(f.Text, at+len(c.Number)) && c.Family() > 99
		})
	}
	return made
}
