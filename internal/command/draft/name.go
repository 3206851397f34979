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
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/edit"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/records"
)

// place chooses the folder, and the records there whose style the new one follows.
func (d *Draft) place() error {
	current := slices.DeleteFunc(slices.Clone(d.Log.Records), func(r *records.Record) bool { return r.Archived })
	in := func(dir string) []*records.Record {
		return slices.DeleteFunc(slices.Clone(current), func(r *records.Record) bool { return folderOf(r) != dir })
	}
	domains := d.Log.Config.Domains
	named := slices.IndexFunc(domains, func(domain contract.Domain) bool {
		return strings.EqualFold(domain.Key, d.Domain) || d.Domain != "" && domain.Folders.Has(d.Domain)
	})
	switch {
	case named >= 0:
		d.domain = &domains[named]
		d.dir = append(d.folders(domains[named]), d.Log.Dir)[0]
	case d.Domain != "":
		if err := d.needArea(current); err != nil {
			return err
		}
		d.dir = path.Join(d.Log.Dir, d.Domain)
	case d.Here != d.Log.Dir && len(in(d.Here)) > 0:
		d.dir = d.Here
	case len(current) == 0 || len(in(d.Log.Dir)) > 0:
		d.dir = d.Log.Dir
	default:
		d.dir = folderOf(current[len(current)-1])
		d.Notes = append(d.Notes, "it is filed beside the last record; --domain chooses another area")
	}
	for i, domain := range domains {
		if d.domain == nil && slices.Contains(d.folders(domain), d.dir) {
			d.domain = &domains[i]
		}
	}
	if d.peers = in(d.dir); len(d.peers) == 0 {
		d.peers = slices.Clone(d.Log.Records)
	}
	// Records with no number sort first, and are the exception where others have one.
	if numbered := slices.DeleteFunc(slices.Clone(d.peers), func(r *records.Record) bool { return r.Number == "" }); 2*len(numbered) >= len(d.peers) {
		d.peers = numbered
	}
	series := commonest(d.peers, func(r *records.Record) string { return r.Owner + "/" + r.Series })
	d.peers = slices.DeleteFunc(d.peers, func(r *records.Record) bool { return r.Owner+"/"+r.Series != series })
	const recent = 7
	d.peers = d.peers[max(0, len(d.peers)-recent):]
	return nil
}

// nameOf returns the file, or the folder of its own, that holds a record's number.
func nameOf(r *records.Record) string {
	if _, ok := records.ParseName(path.Base(r.Path)); !ok && !r.Shared {
		return path.Dir(r.Path)
	}
	return r.Path
}

func folderOf(r *records.Record) string { return path.Dir(nameOf(r)) }

// folders returns a domain's folders, which adr.yaml gives from the log's folder or from its root.
func (d *Draft) folders(domain contract.Domain) []string {
	var dirs []string
	for _, w := range domain.Folders {
		if dir := d.Log.Path(w.Text); tree.Within(dir, d.Log.Dir) {
			dirs = append(dirs, dir)
		} else {
			dirs = append(dirs, path.Join(d.Log.Dir, w.Text))
		}
	}
	return dirs
}

var areaName = lazy.Regexp(`^\pL[\pL\pN_-]*$`)

// needArea checks a domain that adr.yaml does not declare. Where it declares
// none, that is a subfolder, which may be new unless it looks like a slip.
func (d *Draft) needArea(current []*records.Record) error {
	var names []string
	for _, domain := range d.Log.Config.Domains {
		names = append(names, domain.Key)
	}
	for _, r := range current {
		if area := tree.Relative(d.Log.Dir, folderOf(r)); len(d.Log.Config.Domains) == 0 && area != "." && !slices.Contains(names, area) {
			names = append(names, area)
		}
	}
	if len(d.Log.Config.Domains) == 0 {
		switch {
		case slices.Contains(names, path.Clean(d.Domain)):
			return nil
		case !areaName().MatchString(d.Domain) || tree.FolderRole(d.Domain) != 0:
			return fmt.Errorf("%q cannot be the name of a folder of records; choose another domain", d.Domain)
		case suggest.Nearest(d.Domain, names) == "" || len(d.Domain) < 4:
			return nil
		}
	}
	return fmt.Errorf("unknown domain %q; %s", d.Domain, suggest.Hint(d.Domain, names))
}

// nextNumber returns the number after the highest that was ever used, here or on any branch.
func (d *Draft) nextNumber(model *records.Record) (int, error) {
	block := &contract.Range{First: 1, Last: 999999}
	if d.domain != nil && d.domain.Range != nil {
		block = d.domain.Range
	}
	next := block.First
	take := func(name records.Name) {
		if block.Contains(name.Family()) && strings.EqualFold(name.Series, model.Series) {
			next = max(next, name.Family()+1)
		}
	}
	// Key tells the folders that each count from 1.
	space := func(r *records.Record) string { return path.Dir(r.Key()) }
	ownNumbers := slices.ContainsFunc(d.Log.Records, func(r *records.Record) bool {
		return r.Number == "1" && r.Series == model.Series && r.Owner == model.Owner && !r.Marked && space(r) != space(model) && strings.HasSuffix(r.ID, r.Digits)
	})
	dirs := map[string]bool{d.dir: true}
	for _, r := range d.Log.Records {
		if !ownNumbers || folderOf(r) == d.dir {
			take(r.Name)
			dirs[folderOf(r)] = true
		}
	}
	for _, file := range d.everAdded() {
		name, ok := records.ParseName(path.Base(file))
		if ok && name.Marked == model.Marked && (dirs[path.Dir(file)] || name.Marked && d.Log.Dir != "." && !tree.RoleOf(file).Has(tree.Archive|tree.Fixture)) {
			take(name)
		}
	}
	for d.Log.Config.Retired.Contains(next) || d.Log.Typed() && d.Log.Archive.Lookup(records.Ref{Number: fmt.Sprint(next)}) != nil {
		next++
	}
	if !block.Contains(next) {
		return 0, fmt.Errorf("the numbers %d to %d are used up; widen the range in %s", block.First, block.Last, contract.FileName)
	}
	return next, nil
}

// everAdded lists the files that the log's folder has held in any commit.
func (d *Draft) everAdded() []string {
	if tree.Nearest(d.Repo.Root, ".git") == "" {
		return nil
	}
	out, err := git.Run(context.TODO(), d.Repo.Root, "--literal-pathspecs", "log", "--all", "--no-renames", "--diff-filter=A", "--name-only", "--relative", "--format=", "-z", "--", d.Log.Dir)
	if err != nil {
		d.Notes = append(d.Notes, "the numbers of deleted records are unknown: "+err.Error())
	}
	return git.Fields(out)
}

// name chooses the file's path, in the pattern of the last record's.
func (d *Draft) name() (err error) {
	model := &records.Record{Path: "0001-x.md", Name: records.Name{Digits: "0001", Slug: "x"}}
	if len(d.peers) > 0 {
		model = d.peers[len(d.peers)-1]
	} else if d.Log.Typed() {
		model.Path, model.Marked = "ADR-"+model.Path, true
	}
	own, digits := nameOf(model), model.Digits
	base, suffix := path.Base(own), strings.TrimPrefix(model.Path, own)
	if suffix == "" {
		suffix = path.Ext(base)
		base = strings.TrimSuffix(base, suffix)
	}
	if digits == "" {
		digits = dateInName().FindString(base)
		d.digits = strings.ReplaceAll(d.Date, "-", "")
		if strings.Contains(digits, "-") {
			d.digits = d.Date
		}
	} else if d.number, err = d.nextNumber(model); err != nil {
		return err
	} else {
		major, _, _ := strings.Cut(digits, ".")
		d.digits = fmt.Sprintf("%0*d", len(major), d.number)
	}
	if model.Shared {
		d.Path, d.shared = model.Path, model
		return nil
	}
	prefix, rest, _ := strings.Cut(base, digits)
	if digits == "" {
		prefix, rest, d.digits = strings.TrimSuffix(base, model.Slug), "", ""
	}
	if d.Log.Typed() && !edit.IsMarkdown(model.Path) {
		suffix = ".md"
	}
	joint := strings.TrimLeft(strings.TrimSuffix(rest, model.Slug), "abcdefghijklmnopqrstuvwxyz")
	words := slug(d.Title)
	if model.Slug == "" {
		words = ""
	} else if strings.Contains(model.Slug, "_") && !strings.Contains(model.Slug, "-") {
		words = strings.ReplaceAll(words, "-", "_")
	}
	// A slug can make a name read as a template's, or as another number.
	stem := prefix + d.digits + joint + words
	if read, ok := records.ParseName(stem + path.Ext(suffix)); !ok || d.number > 0 && read.Number != fmt.Sprint(d.number) {
		stem = prefix + d.digits + joint + "on-" + words + "-use"
	}
	d.Path = path.Join(d.dir, stem+suffix)
	return nil
}

var dateInName = lazy.Regexp(`\d{4}-?\d\d-?\d\d`)

// slug keeps the letters and digits of any script, and fits any file system.
func slug(title string) string {
	const longest = 72
	words := markdown.Slug(strings.NewReplacer("'", "", "’", "").Replace(title))
	if len(words) > longest {
		words = strings.ToValidUTF8(words[:longest], "")
		if i := strings.LastIndexByte(words, '-'); i > longest/2 {
			words = words[:i]
		}
	}
	return cmp.Or(strings.Trim(words, "-"), "untitled")
}

// commonest returns the commonest of some trait of the records. Later ones win a tie.
func commonest(list []*records.Record, trait func(*records.Record) string) string {
	counts, best := map[string]int{}, ""
	for _, r := range list {
		t := trait(r)
		if counts[t]++; counts[t] >= counts[best] {
			best = t
		}
	}
	return best
}
