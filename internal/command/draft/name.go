package draft

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/command/edit"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/records"
)

// name chooses the file's path, in the pattern of the last record's.
func (d *Draft) name(ctx context.Context) error {
	model := d.nameModel()
	stem, suffix := splitName(model)

	// The old stem is cut around its number, or else its date: "ADR-", "007", "-use-go".
	oldDigits := model.Digits
	if oldDigits != "" {
		number, err := d.nextNumber(ctx, model)
		if err != nil {
			return err
		}
		family, _, _ := strings.Cut(strings.ReplaceAll(oldDigits, "-", "."), ".")
		d.number = number
		d.digits = fmt.Sprintf("%0*d", len(family), number)
	} else {
		oldDigits = dateInName().FindString(stem)
		d.digits = d.Date
		if !strings.Contains(oldDigits, "-") {
			d.digits = strings.ReplaceAll(d.Date, "-", "")
		}
	}
	if model.Shared {
		d.Path = model.Path
		d.shared = model
		return nil
	}
	prefix, rest, _ := strings.Cut(stem, oldDigits)
	if oldDigits == "" { // named by its title alone
		prefix = strings.TrimSuffix(stem, model.Slug)
		rest = ""
		d.digits = ""
	}
	if d.Log.Typed() && !edit.IsMarkdown(model.Path) {
		suffix = ".md"
	}

	// The letter of "007a-use-go" is part of the old number.
	separator := strings.TrimLeft(strings.TrimSuffix(rest, model.Slug), "abcdefghijklmnopqrstuvwxyz")
	head := prefix + d.digits + separator
	words := slugLike(model.Slug, d.Title)
	if !d.nameReadsBack(head + words + path.Ext(suffix)) {
		words = "on-" + words + "-use"
	}
	d.Path = path.Join(d.dir, head+words+suffix)
	return nil
}

// dateInName matches the date of "2024-05-01-use-go" or "20240501-use-go".
var dateInName = lazy.Regexp(`\d{4}-?\d\d-?\d\d`)

// nameModel returns the record whose file name the new one follows. An empty log gets an invented one.
func (d *Draft) nameModel() *records.Record {
	if last := d.lastPeer(); last != nil {
		return last
	}
	model := &records.Record{Path: "0001-x.md", Name: records.Name{Digits: "0001", Slug: "x"}}
	if d.Log.Typed() {
		model.Path = "ADR-" + model.Path
		model.Marked = true
	}
	return model
}

// splitName returns "0007-use-go" and ".md", or "/README.md" for a record with a folder of its own.
func splitName(r *records.Record) (stem, suffix string) {
	numbered := numberedPath(r)
	base := path.Base(numbered)
	if numbered != r.Path {
		return base, strings.TrimPrefix(r.Path, numbered)
	}
	ext := path.Ext(base)
	return strings.TrimSuffix(base, ext), ext
}

// numberedPath returns the file, or the folder of its own, whose name holds a record's number.
func numberedPath(r *records.Record) string {
	if naming.IsFolderPage(path.Base(r.Path)) && !r.Shared {
		return path.Dir(r.Path)
	}
	return r.Path
}

// nameReadsBack reports whether a file would be read as the new record.
// Its slug can make it pass for a template, as in "0008-template.md", or for another number.
func (d *Draft) nameReadsBack(file string) bool {
	name, ok := naming.ParseFile(file)
	if !ok {
		name, ok = naming.ParsePrefixed(file)
	}
	numberIsRight := d.number <= 0 || name.Number == fmt.Sprint(d.number)
	return ok && numberIsRight
}

// slugLike writes a title in the style of another slug: "use-go", "use_go", or not at all.
func slugLike(example, title string) string {
	switch {
	case example == "":
		return ""
	case strings.Contains(example, "_") && !strings.Contains(example, "-"):
		return strings.ReplaceAll(slug(title), "-", "_")
	}
	return slug(title)
}

// slug keeps the letters and digits of any script, and fits any file system.
func slug(title string) string {
	const longest = 72
	withoutApostrophes := strings.NewReplacer("'", "", "’", "").Replace(title)
	words := markdown.Slug(withoutApostrophes)
	if len(words) > longest {
		words = strings.ToValidUTF8(words[:longest], "")
		// End on a whole word, unless that loses half.
		if i := strings.LastIndexByte(words, '-'); i > longest/2 {
			words = words[:i]
		}
	}
	return cmp.Or(strings.Trim(words, "-"), "untitled")
}

// nextNumber returns the number after the highest that was ever used, here or on any branch.
func (d *Draft) nextNumber(ctx context.Context, model *records.Record) (int, error) {
	allowed := &contract.Range{First: 1, Last: 999999}
	if d.domain != nil && d.domain.Range != nil {
		allowed = d.domain.Range
	}
	next := allowed.First
	for _, name := range d.usedNames(ctx, model) {
		if allowed.Contains(name.Family()) && strings.EqualFold(name.Series, model.Series) {
			next = max(next, name.Family()+1)
		}
	}
	for d.isReserved(next) {
		next++
	}
	if !allowed.Contains(next) {
		return 0, fmt.Errorf("the numbers %d to %d are used up; widen the range in %s",
			allowed.First, allowed.Last, contract.FileName)
	}
	return next, nil
}

// isReserved reports whether a number is retired, or belongs to an archived adr/v1 record.
func (d *Draft) isReserved(number int) bool {
	if d.Log.Config.Retired.Contains(number) {
		return true
	}
	return d.Log.Typed() && d.Log.Archive.Lookup(records.Ref{Number: fmt.Sprint(number)}) != nil
}

// usedNames returns the names of the records, present and past, that are numbered along with the new one.
func (d *Draft) usedNames(ctx context.Context, model *records.Record) []records.Name {
	var names []records.Name
	perFolder := d.foldersCountApart(model)
	dirs := map[string]bool{d.dir: true}
	for _, r := range d.Log.Records {
		if !perFolder || FolderOf(r) == d.dir {
			names = append(names, r.Name)
			dirs[FolderOf(r)] = true
		}
	}
	for _, file := range d.everAdded(ctx) {
		name, ok := records.ParseName(path.Base(file))
		if !ok || name.Marked != model.Marked {
			continue
		}
		// A name such as ADR-007.md counts even in a folder that is gone.
		setAside := tree.RoleOf(file).Has(tree.Archive | tree.Fixture)
		countsAnywhere := name.Marked && d.Log.Dir != "." && !setAside
		if dirs[path.Dir(file)] || countsAnywhere {
			names = append(names, name)
		}
	}
	return names
}

// foldersCountApart reports whether another folder starts again from 1, as web/0001-b.md does beside api/0001-a.md.
func (d *Draft) foldersCountApart(model *records.Record) bool {
	return slices.ContainsFunc(d.Log.Records, func(r *records.Record) bool {
		isBareFirst := r.Number == "1" && !r.Marked && strings.HasSuffix(r.ID, r.Digits)
		sameSeries := r.Series == model.Series && r.Owner == model.Owner
		return isBareFirst && sameSeries && path.Dir(r.Key()) != path.Dir(model.Key())
	})
}

// everAdded lists the files that the log's folder has held in any commit.
func (d *Draft) everAdded(ctx context.Context) []string {
	if tree.Nearest(d.Repo.Root, ".git") == "" {
		return nil
	}
	out, err := git.Run(ctx, d.Repo.Root, "--literal-pathspecs", "log", "--all", "--no-renames", "--diff-filter=A",
		"--name-only", "--relative", "--format=", "-z", "--", d.Log.Dir)
	if err != nil {
		d.Notes = append(d.Notes, "the numbers of deleted records are unknown: "+err.Error())
	}
	return git.Fields(out)
}
