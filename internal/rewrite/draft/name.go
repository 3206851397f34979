package draft

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
)

// name chooses the file's path, in the pattern of the last record's.
func (d *Draft) name(ctx context.Context) error {
	model := d.nameModel()
	stem, suffix := SplitName(model)

	// The old stem is cut around its number, or else its date: "ADR-", "007", "-use-go".
	oldDigits := model.Digits
	if oldDigits != "" {
		number, err := d.chooseNumber(ctx, model)
		if err != nil {
			return err
		}
		d.number = number
		d.digits = digitsLike(oldDigits, number)
	} else {
		if d.Number != "" {
			return errors.New("the records of this log have no numbers, so none can be given")
		}
		oldDigits = dateInName().FindString(stem)
		d.digits = d.dateLike(oldDigits)
	}
	if model.Shared {
		d.Path = model.Path
		d.shared = model
		return nil
	}
	date := leadingDate(stem, model)
	prefix, rest, _ := strings.Cut(stem[len(date):], oldDigits)
	if oldDigits == "" { // named by its title alone
		prefix = strings.TrimSuffix(stem, model.Slug)
		rest = ""
		d.digits = ""
	}
	if d.Log.Typed() && outline.FormatOf(model.Path) != outline.Markdown {
		suffix = ".md"
	}

	// The letter of "007a-use-go" is part of the old number.
	separator := strings.TrimLeft(strings.TrimSuffix(rest, model.Slug), "abcdefghijklmnopqrstuvwxyz")
	head := prefix + d.digits + separator
	words := slugLike(model.Slug, d.Title)
	if !d.nameReadsBack(head + words + path.Ext(suffix)) {
		words = "on-" + words + "-use"
	}
	date = dateInName().ReplaceAllStringFunc(date, d.dateLike)
	d.Path = path.Join(d.dir, date+head+words+suffix)
	return nil
}

const dateForm = `\d{4}[-_.]?\d\d[-_.]?\d\d`

var (
	dateInName       = lazy.Regexp(dateForm) // "2024-05-01-use-go", "20240501-use-go"
	dateBeforeNumber = lazy.Regexp(`^\D*` + dateForm + `[-_. ]`)
)

// leadingDate returns the "2024-05-01_" of "2024-05-01_007-use-go", or "" unless a record has both date and number.
func leadingDate(stem string, r *records.Record) string {
	name, _ := naming.ParseStem(stem)
	if readsAsDated := name.Digits == ""; !readsAsDated || r.Digits == "" {
		return ""
	}
	return dateBeforeNumber().FindString(stem)
}

// dateLike spells the record's date as another is spelt: "2026_01_02" for "2024_05_01".
func (d *Draft) dateLike(model string) string {
	separators := strings.Trim(model, "0123456789")
	return strings.ReplaceAll(d.Date, "-", separators[:min(1, len(separators))])
}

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

// SplitName returns "0007-use-go" and ".md", or "/README.md" for a record with a folder of its own.
func SplitName(r *records.Record) (stem, suffix string) {
	numbered := NumberedPath(r)
	base := path.Base(numbered)
	if numbered != r.Path {
		return base, strings.TrimPrefix(r.Path, numbered)
	}
	ext := path.Ext(base)
	return strings.TrimSuffix(base, ext), ext
}

// NumberedPath returns the file, or the folder of its own, whose name holds a record's number.
func NumberedPath(r *records.Record) string {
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
	if d.digits == "" && !ok { // a log whose records have only names
		return !naming.IsAboutFolder(file) && !tree.FileRole(file).Has(tree.Template)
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
	words := outline.Slug(withoutApostrophes)
	if len(words) > longest {
		words = strings.ToValidUTF8(words[:longest], "")
		// End on a whole word, unless that loses half.
		if i := strings.LastIndexByte(words, '-'); i > longest/2 {
			words = words[:i]
		}
	}
	return cmp.Or(strings.Trim(words, "-"), "untitled")
}
