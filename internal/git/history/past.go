package history

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A Past is the logs of one commit, matched with those of today. A record whose
// file has not changed is not read again, and has only its name; see [Past.Kept].
type Past struct {
	*records.Repo // its Read no longer works; see [Past.Texts]
	Commit        string

	ctx      context.Context
	objects  map[string]string
	kept     map[string]bool
	was, now map[*records.Record]*records.Record
	logs     map[*records.Log]*records.Log
}

// Was returns what one of today's records was then, or nil if it is new.
func (p *Past) Was(r *records.Record) *records.Record { return p.was[r] }

// Now returns what became of an old record, or nil if it is gone.
func (p *Past) Now(old *records.Record) *records.Record { return p.now[old] }

// Kept reports whether an old record's file is the same today. Then Was gives today's record itself.
func (p *Past) Kept(old *records.Record) bool { return p.kept[old.Path] }

// holds reports whether the commit has a file with just these bytes.
func (p *Past) holds(f *source.File) bool {
	raw, err := f.Apply()
	return err == nil && git.IsBlob(p.objects[f.Path], string(raw))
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
	blobs, err := git.OpenBlobs(p.ctx, p.Root)
	if err != nil {
		return err
	}
	src := p.Source
	src.Read = func(file string, limit int64) (*source.File, error) {
		switch id := p.objects[file]; {
		case id == "":
			return nil, fs.ErrNotExist
		case id == notFile:
			return nil, errors.New("not a regular file")
		case limit == 0, p.kept[file]:
			return nil, errNotRead
		}
		data, err := blobs.Read(p.objects[file], limit)
		if err != nil {
			return nil, err
		}
		return source.Decode(file, data), nil
	}
	use(src)
	return blobs.Close()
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
		ctx:     h.ctx,
		objects: objects,
		kept:    map[string]bool{},
		was:     map[*records.Record]*records.Record{},
		now:     map[*records.Record]*records.Record{},
	}
	p.Root = h.repo.Root
	p.Files = slices.Sorted(maps.Keys(objects))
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
func (h *History) sketch(then records.Source) *records.Outline {
	outline := records.Sketch(then)
	for r := range h.repo.Records() {
		if !r.Shared && then.Has(r.Path) && !outline.Has(r.Path) {
			return records.Sketch(then, h.dirs()...)
		}
	}
	return outline
}

// keep notes the records that have not changed, which are nearly all.
func (p *Past) keep(then *records.Outline, today *records.Repo) {
	for file := range then.Names() {
		if r := today.At(file); r != nil && !r.Shared && git.IsBlob(p.objects[file], r.File.Text) {
			p.kept[file] = true
		}
	}
}

// match pairs the records by the surest sign that they share.
func (p *Past) match(today *records.Repo) {
	for old := range p.Records() {
		if p.Kept(old) {
			r := today.At(old.Path)
			p.was[r], p.now[old] = r, r
		}
	}
	always := func(_, _ *records.Record) bool { return true }
	p.pair(today, always, byPath)
	p.pair(today, always, byFileName)
	p.pair(today, alike, byNumber)
	p.pair(today, sameText, byTitle)

	p.logs = map[*records.Log]*records.Log{}
	for _, log := range today.Logs {
		p.logs[log] = p.earlier(log)
	}
}

// The signs that two records are one, from the surest down.
func byPath(r *records.Record) string { return r.Path + " " + r.Key() }
func byFileName(r *records.Record) string {
	return r.Log.Root + " " + path.Base(r.Path) + " " + r.Key()
}
func byNumber(r *records.Record) string { return r.Owner + " " + r.Series + " " + r.Number }
func byTitle(r *records.Record) string  { return r.Title }

// pair matches the records that are still unpaired, share a sign, and pass the test same.
func (p *Past) pair(today *records.Repo, same func(old, r *records.Record) bool, sign func(*records.Record) string) {
	unpaired := map[string][]*records.Record{}
	for old := range p.Records() {
		if p.now[old] == nil {
			unpaired[sign(old)] = append(unpaired[sign(old)], old)
		}
	}
	for r := range today.Records() {
		if p.was[r] != nil {
			continue
		}
		for _, old := range unpaired[sign(r)] {
			if p.was[r] == nil && p.now[old] == nil && same(old, r) {
				p.was[r], p.now[old] = old, r
			}
		}
	}
}

// earlier returns the old log that became one of today's, or nil.
func (p *Past) earlier(log *records.Log) *records.Log {
	if i := slices.IndexFunc(p.Logs, func(old *records.Log) bool { return old.Dir == log.Dir }); i >= 0 {
		return p.Logs[i]
	}
	stayed := func(old *records.Record) bool { return p.now[old] != nil && p.now[old].Path == old.Path }
	for _, r := range log.Records {
		if old := p.was[r]; old != nil && old != r && !slices.ContainsFunc(old.Log.Records, stayed) {
			return old.Log // the whole log moved
		}
	}
	for _, old := range p.Logs {
		sameConfig := old.Config.Path != "" && old.Config.Path == log.Config.Path && old.Root == log.Root
		shrank := len(log.Records) == 0 || tree.Within(log.Dir, old.Dir)
		if sameConfig && shrank {
			return old
		}
	}
	return nil
}

// alike reports whether two files with one number are versions of one record.
func alike(old, r *records.Record) bool {
	sameTitle := markdown.Slug(old.Title) == markdown.Slug(r.Title)
	sameSlug := old.Slug != "" && old.Slug == r.Slug
	return sameTitle || sameSlug || sameText(old, r)
}

// sameText reports whether most of the shorter record's phrases are in the other.
func sameText(a, b *records.Record) bool {
	first, second := phrases(a), phrases(b)
	shared := 0
	for phrase := range first {
		if second[phrase] {
			shared++
		}
	}
	return 2*shared > min(len(first), len(second))
}

// phrases returns each run of three words, outside the headings and fields that every record has.
func phrases(r *records.Record) map[[3]string]bool {
	isLabel := map[int]bool{} // by line
	for _, f := range r.Fields {
		isLabel[f.Pos.Line] = f.Label
		isLabel[f.Value.Pos.Line] = f.Label
	}
	start := r.Body.Start
	if start == r.Body.End { // TOML, or nothing but frontmatter
		start = 0
	}
	found := map[[3]string]bool{}
	var run [3]string
	for _, line := range markdown.Prose(r.File.Text[:r.Body.End], start) {
		if strings.HasPrefix(line.Text, "#") || isLabel[r.File.Pos(line.Start).Line] {
			continue
		}
		for word := range strings.FieldsSeq(line.Text) {
			run = [3]string{run[1], run[2], word}
			if run[0] != "" {
				found[run] = true
			}
		}
	}
	return found
}
