package author

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/rewrite/draft"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule/finding"
)

// The rules that find a wrong value, which is refused, as opposed to a missing one, which is not.
var valueRules = strings.Fields("syntax numbering capability edges amends-section basis")

// Create writes a proposed record, which replaces the older ones once it is accepted.
func (w *Writer) Create(d *draft.Draft, older []*records.Record, waiver Waiver) error {
	d.Repo = w.repo
	d.Date = w.today
	d.Here = tree.Relative(w.repo.Root, w.ws.Dir)
	r, err := w.add(d)
	if err != nil {
		return err
	}
	e := edit.Of(r)
	if !e.Supersedes(records.Sorted(older)...) {
		return errors.New("this log's format has no field for --supersedes; use adrvet supersede")
	}
	w.blocks = func(f finding.Finding, isNew bool) bool {
		return isNew && f.Pos.Filename == r.Path && slices.Contains(valueRules, f.Rule)
	}
	// The messages tell of the prompts, and of what adr.yaml gains.
	w.shows = func(f finding.Finding, isNew bool) bool {
		return isNew && f.Rule != "prompts" && f.Pos.Filename != d.Log.Config.Path
	}
	w.noteBareIDs(d.Log)
	w.Created = w.shown(r.Path)
	w.refused = "the record was not written"
	if n := len(r.Prompts()); n > 0 {
		mark := strings.TrimSuffix(records.PromptMark, ":")
		w.sayf("%s is proposed, with %s to fill in, marked %s.", r, suggest.Count(n, "prompt"), mark)
	} else {
		w.sayf("%s is proposed.", r)
	}
	if err := errors.Join(w.declare(r), w.apply(e)); err != nil || d.Body == "" {
		return err
	}
	return w.gateAlternatives(r, waiver)
}

// add puts a draft in the plan, and returns the record as it will read.
func (w *Writer) add(d *draft.Draft) (*records.Record, error) {
	if err := d.Add(w.ctx, w.plan); err != nil {
		return nil, err
	}
	w.Notes = append(w.Notes, d.Notes...)
	var r *records.Record
	for now := range w.planned().Repo().Records() {
		if now.Path == d.Path {
			r = now // the last, if one file holds them all
		}
	}
	if r == nil {
		return nil, fmt.Errorf("%s would not be read as a record of the log", d.Path)
	}
	return r, needGoverns(d, r)
}
