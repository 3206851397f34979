package history

import (
	"errors"
	"slices"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A Past is the logs of one commit, matched with those of today. A record whose
// file has not changed is not read again, and has only its name; see [Past.Kept].
type Past struct {
	*records.Repo // read other files with [Past.Texts], which leaves no process running
	*Match
	Commit string

	history   *History
	tree      *Tree
	converted map[string]*source.File // changed records as git would check them out, where that differs
	kept      map[string]bool
}

// At returns the logs of any commit.
func (h *History) At(commit string) (*Past, error) {
	if commit == "" {
		return nil, h.Base().err
	}
	tree, err := h.tree(commit)
	if err != nil {
		return nil, err
	}
	p := &Past{Commit: commit, history: h, tree: tree, kept: map[string]bool{}}
	if err := p.convert(); err != nil {
		return nil, err
	}
	src := tree.Source
	src.Read = p.read
	sketch := h.sketch(src)
	p.keep(sketch, h.repo)
	p.Repo = sketch.Repo()
	p.Match = NewMatch(p.Repo, h.repo)
	for file := range p.kept {
		p.was[h.repo.At(file)] = h.repo.At(file)
	}
	return p, tree.Close()
}

// Kept reports whether an old record's file is the same today. Then Was gives today's record itself.
func (p *Past) Kept(old *records.Record) bool { return p.kept[old.Path] }

// ID returns the object that the commit has at a path, or "".
func (p *Past) ID(file string) string { return p.tree.entries[file].id }

// Texts returns those of the files that the commit had and that can be read, less kept records.
func (p *Past) Texts(files []string) (map[string]*source.File, error) {
	texts := map[string]*source.File{}
	for _, file := range files {
		if f, err := p.read(file, disk.MaxSource); err == nil {
			texts[file] = f
		}
	}
	return texts, p.tree.Close()
}

var errKept = errors.New("it is the same today")

func (p *Past) read(file string, limit int64) (*source.File, error) {
	switch {
	case p.kept[file]:
		return nil, errKept
	case p.converted[file] != nil:
		return p.converted[file], nil
	}
	return p.tree.Read(file, limit)
}

// sketch finds a commit's logs. Today's may have been named by a flag or by a
// new setting, and are then looked for in the same folders.
func (h *History) sketch(then records.Source) *records.Outline {
	sketch := records.Sketch(then)
	for r := range h.repo.Records() {
		if !r.Shared && then.Has(r.Path) && !sketch.Has(r.Path) {
			return records.Sketch(then, h.dirs()...)
		}
	}
	return sketch
}

// keep notes the records that have not changed, which are nearly all.
func (p *Past) keep(then *records.Outline, today *records.Repo) {
	for file := range then.Names() {
		if r := today.At(file); r != nil && !r.Shared && git.IsBlob(p.ID(file), r.File.Text) {
			p.kept[file] = true
		}
	}
}

// convert allows for attributes such as ident and filter, under which the file
// on disk differs from its object though nobody has edited it.
func (p *Past) convert() error {
	h := p.history
	var differing []string
	for r := range h.repo.Records() {
		o := p.tree.entries[r.Path]
		_, sparse := slices.BinarySearch(h.repo.Absent, r.Path)
		onBothSides := o.isFile && o.submodule == "" && !sparse && !r.Unreadable
		seen := len(differing) > 0 && differing[len(differing)-1] == r.Path // a whole log may be one file
		if onBothSides && !seen && !git.IsBlob(o.id, r.File.Text) {
			differing = append(differing, r.Path)
		}
	}
	files, err := git.Converted(h.ctx, h.repo.Root, differing)
	if err != nil {
		return err
	}
	ids, _ := git.BlobIDs(h.ctx, h.repo.Root, files) // this only spares a process for each file that is unchanged
	p.converted = map[string]*source.File{}
	for i, file := range files {
		if i < len(ids) && ids[i] == p.ID(file) && !slices.Contains(h.unsaved, file) {
			p.converted[file] = h.repo.At(file).File
			continue
		}
		text, err := h.git("cat-file", "--filters", p.Commit+":./"+file)
		if err != nil {
			return p.tree.explain(err)
		}
		p.converted[file] = source.Decode(file, []byte(text))
	}
	return nil
}
