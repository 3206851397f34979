package author

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/removal"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule/finding"
)

// Enact records the commit that carried out a cut or a retire, unless anything
// remains to remove, in the work tree or in that commit.
func (w *Writer) Enact(r *records.Record, commit string, inventory bool) error {
	if err := needEnactable(r); err != nil {
		return err
	}
	hash, err := w.hash(commit)
	if err != nil {
		return err
	}
	w.refused = r.ID + " was not enacted"
	res, err := removal.Find(w.ctx, w.snap, inventory)
	if err != nil {
		return err
	}
	for _, note := range res.Notes {
		w.notef("%s", strings.Replace(note, "check --inventory", "--inventory", 1))
	}
	if left := w.worklist(res, r); len(left) > 0 {
		places := suggest.Count(len(left), "place")
		return Refusal{error: fmt.Errorf("%s, with %s left to deal with", w.refused, places), Findings: left}
	}
	if gaps := removal.Gaps(res); len(gaps) > 0 {
		return refusef("%s, since not all of the repository could be checked:\n%s", w.refused, strings.Join(gaps, "\n"))
	}
	if err := w.needRemovedBy(hash, r); err != nil {
		return err
	}
	e := edit.Of(r)
	e.SetKey("enacted", edit.Text(hash), "status")
	w.sayf("%s is enacted by %s.", r, hash)
	return w.apply(e)
}

// worklist returns the findings that stand in the way of one removal.
func (w *Writer) worklist(res *check.Result, r *records.Record) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(res.Findings), func(f finding.Finding) bool {
		isFailedInventory := f.Pos.Filename == r.Log.Config.Path
		return !w.about(f, r) && !isFailedInventory
	})
}

// needRemovedBy refuses a commit that cannot have carried out a removal.
func (w *Writer) needRemovedBy(hash string, r *records.Record) error {
	ids, err := git.Commits(w.ctx, w.repo.Root, hash)
	if err != nil || ids[0] == "" {
		w.notef("warning: git does not know the commit %s, so it was not checked", hash)
		return w.ctx.Err()
	}
	past, err := w.snap.History(w.ctx).At(ids[0])
	if err != nil {
		return refusef("%s, since %s cannot be read: %v", w.refused, hash, err)
	}
	if past.Was(r) == nil {
		return refusef("%s, since %s is older than the decision; commit the record and the removal, and name that commit",
			w.refused, hash)
	}
	then, err := removal.CodeAt(w.snap, past)
	if err != nil {
		return refusef("%s, since %s cannot be read: %v", w.refused, hash, err)
	}
	res, err := removal.Find(w.ctx, then, false)
	if err != nil {
		return err
	}
	if left := w.worklist(res, r); len(left) > 0 {
		const format = "%s, since %s still holds %s to remove; commit the removal, and name that commit"
		return Refusal{error: fmt.Errorf(format, w.refused, hash, suggest.Count(len(left), "place")), Findings: left}
	}
	return nil
}

func needEnactable(r *records.Record) error {
	switch err := needTyped(r, "a cut or a retire to enact"); {
	case err != nil:
		return err
	case r.Verb() != "cut" && r.Verb() != "retire":
		return refusef("%s is neither a cut nor a retire, and only those are enacted", r)
	case r.Outcome() != records.Accepted:
		return refusef("%s is %s; only an accepted record can be enacted", r, r.Outcome())
	case r.Enacted():
		return refusef("%s is already enacted, by %s", r, r.Front.Get("enacted"))
	}
	return nil
}

var hexHash = lazy.Regexp(`^[0-9a-fA-F]{7,64}$`)

func (w *Writer) hash(name string) (string, error) {
	if hexHash().MatchString(name) {
		return name, nil
	}
	out, err := git.Run(w.ctx, w.repo.Root,
		"rev-parse", "--verify", "--quiet", "--short=12", "--end-of-options", name+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("%q is neither 7 to 64 hex digits nor the name of a commit", name)
	}
	return strings.TrimSpace(out), nil
}
