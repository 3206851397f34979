package author

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/edit"
	"github.com/adrvet/adrvet/internal/command/removal"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule/finding"
)

// Enact records the commit that carried out a cut or a retire, unless anything remains to remove.
func (w *Writer) Enact(r *records.Record, commit string, inventory bool) error {
	if err := needEnactable(r); err != nil {
		return err
	}
	hash, err := w.hash(commit)
	if err != nil {
		return err
	}
	res, err := removal.Find(w.ctx, w.snap, inventory)
	if err != nil {
		return err
	}
	for _, note := range res.Notes {
		w.notef("%s", strings.Replace(note, "check --inventory", "--inventory", 1))
	}
	w.refused = r.ID + " was not enacted"
	// A finding in adr.yaml is an inventory that could not be run.
	left := slices.DeleteFunc(res.Findings, func(f finding.Finding) bool {
		return !w.about(f, r) && f.Pos.Filename != r.Log.Config.Path
	})
	if len(left) > 0 {
		places := suggest.Count(len(left), "place")
		return Refusal{error: fmt.Errorf("%s, with %s left to deal with", w.refused, places), Findings: left}
	}
	e := edit.Of(r)
	e.SetKey("enacted", edit.Text(hash), "status")
	w.sayf("%s is enacted by %s.", r, hash)
	return w.apply(e)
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
