package draft

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/internal/policy/blocks"
	"github.com/adrvet/adrvet/records"
)

const highestNumber = 999999

// Renumber returns the digits of a record's new number: the one that is wanted, or the next if that is "".
func Renumber(ctx context.Context, repo *records.Repo, r *records.Record, wanted string) (string, []string, error) {
	d := &Draft{Repo: repo, Log: r.Log, Number: wanted, dir: FolderOf(r), domain: blocks.Domain(r), moving: r}
	number, err := d.chooseNumber(ctx, r)
	return digitsLike(r.Digits, number), d.Notes, err
}

// digitsLike pads a number as another is padded: "0012" for "0007" or "0007.1".
func digitsLike(example string, number int) string {
	whole, _, _ := strings.Cut(strings.ReplaceAll(example, "-", "."), ".")
	return fmt.Sprintf("%0*d", len(whole), number)
}

// A use is a number that some record has, or had.
type use struct {
	records.Name
	holder string // its path, and where that is
}

// chooseNumber returns the number that was asked for, or else the next.
func (d *Draft) chooseNumber(ctx context.Context, model *records.Record) (int, error) {
	used := slices.DeleteFunc(d.uses(ctx, model), func(u use) bool { return !strings.EqualFold(u.Series, model.Series) })
	if d.Number != "" {
		return d.wantedNumber(used)
	}
	allowed := contract.Range{First: 1, Last: highestNumber}
	if d.domain != nil && d.domain.Range != nil {
		plan := blocks.Of(d.Log)
		next := d.nextIn(*d.domain.Range, used)
		if d.domain.Range.Contains(next) && !plan.InSequence() {
			return next, nil
		}
		allowed.First = plan.End + 1
		d.Notes = append(d.Notes, fmt.Sprintf("its number goes on in sequence from the blocks, which end at %d", plan.End))
	}
	next := d.nextIn(allowed, used)
	if !allowed.Contains(next) {
		return 0, fmt.Errorf("the numbers up to %d are used up", allowed.Last)
	}
	return next, nil
}

// nextIn returns the number after the highest of a range that was ever used. It may be past the range.
func (d *Draft) nextIn(allowed contract.Range, used []use) int {
	next := allowed.First
	for _, u := range used {
		if allowed.Contains(u.Family()) {
			next = max(next, u.Family()+1)
		}
	}
	for d.isReserved(next) {
		next++
	}
	return next
}

// wantedNumber returns the number that was asked for, unless a citation of it could mean another record.
func (d *Draft) wantedNumber(used []use) (int, error) {
	ref, _ := records.ParseRef(d.Number)
	number, err := strconv.Atoi(ref.Number)
	if err != nil {
		return 0, fmt.Errorf("%q is not a whole number of at most six digits", d.Number)
	}
	if d.isReserved(number) {
		return 0, fmt.Errorf("the number %d is retired, or belongs to an archived record; choose another", number)
	}
	for _, u := range used {
		if u.Family() == number && !d.wasOwn(u) {
			return 0, fmt.Errorf("the number %d is taken by %s; choose another", number, u.holder)
		}
	}
	return number, nil
}

// wasOwn reports whether a record that is being renumbered once had a number, and so may go back to it.
func (d *Draft) wasOwn(u use) bool {
	return d.moving != nil && u.Slug != "" && u.Slug == d.moving.Slug && d.Log.Lookup(u.Ref) == nil
}

// isReserved reports whether a number is retired, or belongs to an archived adr/v1 record.
func (d *Draft) isReserved(number int) bool {
	if d.Log.Config.Retired.Contains(number) {
		return true
	}
	return d.Log.Typed() && d.Log.Archive.Lookup(records.Ref{Number: fmt.Sprint(number)}) != nil
}

// uses returns the records that are numbered along with the new one: here, in any commit, and in other work trees.
func (d *Draft) uses(ctx context.Context, model *records.Record) []use {
	var used []use
	perFolder := d.foldersCountApart(model)
	dirs := map[string]bool{d.dir: true}
	for _, r := range d.Log.Records {
		if !perFolder || FolderOf(r) == d.dir {
			used = append(used, use{Name: r.Name, holder: r.Path})
			dirs[FolderOf(r)] = true
		}
	}
	add := func(file, where string) {
		name, folder, ok := naming.ParsePath(file)
		if !ok || name.Marked != model.Marked {
			return
		}
		// A name such as ADR-007.md counts even in a folder that is gone.
		setAside := tree.RoleOf(file).Has(tree.Archive | tree.Fixture)
		countsAnywhere := name.Marked && d.Log.Dir != "." && !setAside
		if dirs[folder] || countsAnywhere {
			used = append(used, use{Name: name, holder: file + ", " + where})
		}
	}
	for _, root := range d.otherWorkTrees(ctx) {
		where := "in the work tree at " + root
		for _, file := range d.filesIn(ctx, root) {
			add(file, where)
		}
		if !model.Shared {
			continue
		}
		for r := range records.Open(root).Records() {
			if r.Path == model.Path { // its copy of the file that holds the whole log
				used = append(used, use{Name: r.Name, holder: r.Path + ", " + where})
			}
		}
	}
	for _, file := range d.everAdded(ctx) {
		add(file, "in an earlier commit or on another branch")
	}
	return used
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
