package history

import (
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A Past is the logs of one commit, matched with those of today. A record whose
// file has not changed is not read again, and has only its name; see [Past.Kept].
type Past struct {
	*records.Repo // its Read no longer works; see [Past.Texts]
	Commit        string

	history   *History
	objects   map[string]object
	converted map[string]*source.File // changed records as git would check them out, where that differs
	kept      map[string]bool
	was, now  map[*records.Record]*records.Record
	logs      map[*records.Log]*records.Log
}

// Was returns what one of today's records was then, or nil if it is new.
func (p *Past) Was(r *records.Record) *records.Record { return p.was[r] }

// Now returns what became of an old record, or nil if it is gone.
func (p *Past) Now(old *records.Record) *records.Record { return p.now[old] }

// Kept reports whether an old record's file is the same today. Then Was gives today's record itself.
func (p *Past) Kept(old *records.Record) bool { return p.kept[old.Path] }

// ID returns the object that the commit has at a path, or "".
func (p *Past) ID(file string) string { return p.objects[file].id }

// holds reports whether the commit has a file with just these bytes.
func (p *Past) holds(f *source.File) bool {
	raw, err := f.Apply()
	return err == nil && git.IsBlob(p.objects[f.Path].id, string(raw))
}

// Log returns what one of today's logs was then, or nil if it is new.
func (p *Past) Log(log *records.Log) *records.Log { return p.logs[log] }

// Texts returns those of the files that the commit had and that can be read, less kept records.
func (p *Past) Texts(files []string) (map[string]*source.File, error) {
	texts := map[string]*source.File{}
	return texts, p.reading(func(src records.Source) {
		for _, file := range files {
			if f, err := src.Read(file, disk.MaxSource); err == nil {
				texts[file] = f
			}
		}
	})
}

var errNotRead = errors.New("not read")

// reading calls use with the commit's files, which one git process serves until use returns.
func (p *Past) reading(use func(records.Source)) error {
	blobs := &store{ctx: p.history.ctx, root: p.Root, open: map[string]*git.Blobs{}}
	src := p.Source
	src.Read = func(file string, limit int64) (*source.File, error) {
		switch o := p.objects[file]; {
		case o.id == "":
			return nil, fs.ErrNotExist
		case !o.isFile:
			return nil, errors.New("not a regular file")
		case limit == 0, p.kept[file]:
			return nil, errNotRead
		case p.converted[file] != nil:
			return p.converted[file], nil
		}
		data, err := blobs.read(p.objects[file], limit)
		if err != nil {
			return nil, err
		}
		return source.Decode(file, data), nil
	}
	use(src)
	if err := blobs.close(); err != nil {
		return p.history.explain(err, p.Commit)
	}
	return nil
}

func (h *History) at(commit string) (*Past, error) {
	if commit == "" {
		return nil, h.Base().err
	}
	objects, err := h.list(commit)
	if err != nil {
		return nil, err
	}
	p := &Past{
		Repo:    &records.Repo{},
		Commit:  commit,
		history: h,
		objects: objects,
		kept:    map[string]bool{},
		was:     map[*records.Record]*records.Record{},
		now:     map[*records.Record]*records.Record{},
	}
	p.Root = h.repo.Root
	p.Files = slices.Sorted(maps.Keys(objects))
	if err := p.convert(); err != nil {
		return nil, err
	}
	err = p.reading(func(src records.Source) {
		outline := h.sketch(src)
		p.keep(outline, h.repo)
		p.Repo = outline.Repo()
	})
	p.match(h.repo)
	return p, err
}

// sketch finds a commit's logs. Today's may have been named by a flag or by a
// new setting, and are then looked for in the same folders.
func (h *History) sketch(then records.Source) *records.Sketch {
	outline := records.NewSketch(then)
	for r := range h.repo.Records() {
		if !r.Shared && then.Has(r.Path) && !outline.Has(r.Path) {
			return records.NewSketch(then, h.dirs()...)
		}
	}
	return outline
}

// keep notes the records that have not changed, which are nearly all.
func (p *Past) keep(then *records.Sketch, today *records.Repo) {
	for file := range then.Names() {
		if r := today.At(file); r != nil && !r.Shared && git.IsBlob(p.objects[file].id, r.File.Text) {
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
		o := p.objects[r.Path]
		_, sparse := slices.BinarySearch(h.repo.Absent, r.Path)
		onBothSides := o.isFile && o.submodule == "" && !sparse && !r.Unreadable
		seen := len(differing) > 0 && differing[len(differing)-1] == r.Path // a whole log may be one file
		if onBothSides && !seen && !git.IsBlob(o.id, r.File.Text) {
			differing = append(differing, r.Path)
		}
	}
	files, err := git.Converted(h.ctx, p.Root, differing)
	if err != nil {
		return err
	}
	ids, _ := git.BlobIDs(h.ctx, p.Root, files) // this only spares a process for each file that is unchanged
	p.converted = map[string]*source.File{}
	for i, file := range files {
		old := p.objects[file].id
		if i < len(ids) && ids[i] == old && !slices.Contains(h.unsaved, file) {
			p.converted[file] = h.repo.At(file).File
			continue
		}
		text, err := h.git("cat-file", "--filters", p.Commit+":./"+file)
		if err != nil {
			return h.explain(err, p.Commit)
		}
		p.converted[file] = source.Decode(file, []byte(text))
	}
	return nil
}
