package author

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/rewrite/draft"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule/finding"
)

// A Split says how to divide a record that mixes why something was decided with how it works.
type Split struct {
	Decision []string    // the sections that move; if there are none, those that say why
	Spec     []string    // the sections that stay, whatever holds them
	Title    string      // of the decision; "" for the record's own
	Given    draft.Given // the decision's fields. The spec takes its capability too.
	Waiver   Waiver
}

// The fields that belong to a decision, and so leave an adr/v1 record that becomes a spec.
var decisionKeys = []string{
	"verb", "targets", "agent", "enacted", "considered", "concern",
	records.Basis, records.Supersedes, records.Amends, records.Extends,
}

// Split makes a record a spec, which keeps the number that code cites, and moves
// its reasons to a new decision. That is accepted at once, since it only transcribes one that was.
func (w *Writer) Split(r *records.Record, s Split) error {
	if err := needSplittable(r); err != nil {
		return err
	}
	parts, err := divide(r, s)
	if err != nil {
		return err
	}
	fields, err := decisionFields(r, s.Given)
	if err != nil {
		return err
	}
	spec := edit.Of(r)
	decision, err := w.addDecision(r, &draft.Draft{
		Title:  cmp.Or(s.Title, r.Title),
		Body:   spec.Extract(parts),
		Fields: fields,
	})
	if err != nil {
		return err
	}
	if err := w.toSpec(spec, decision); err != nil {
		return err
	}
	if err := errors.Join(w.apply(spec), w.declare(decision)); err != nil {
		return err
	}
	w.sayf("%s is a spec, and keeps %s.", r, describeParts(parts, false))
	w.sayf("%s is its accepted decision, and has %s.", decision, describeParts(parts, true))

	// Other records may name a section that has moved, or need this one to be a decision.
	w.blocks = func(f finding.Finding, isNew bool) bool {
		return isNew && !isMissingAdd(f, r.Log) && f.Rule != "required-record"
	}
	w.citations = true
	w.Created = w.shown(decision.Path)
	w.refused = r.ID + " was not split"
	w.splitFrom = map[string]string{decision.Path: r.Path}
	if err := w.preserve("keep its section in the spec, with --spec"); err != nil {
		return err
	}
	if !s.Waiver.Force {
		return nil
	}
	reason := cmp.Or(s.Waiver.Reason, fmt.Sprintf("split with --force on %s", w.today))
	return errors.Join(w.waiveIfRefused("frozen", reason, r), w.waiveIfRefused("alternatives", reason, decision))
}

func needSplittable(r *records.Record) error {
	if err := needV1Form(r, "split"); err != nil {
		return err
	}
	switch {
	case r.Contract() != contract.V0 && r.Kind() == nil:
		return refusef("%s cannot be split, since its contract or its kind is unknown", r)
	case specKind(r.Log) == nil:
		return refusef("%s declares no kind with a decided_by edge, so nothing can be a spec", r.Log.Config.Path)
	case r.Standing() != records.Accepted:
		return refusef("%s is %s, and only an accepted record can be split", r, cmp.Or(r.Standing(), "without a status"))
	}
	return nil
}

// specKind returns the first kind that is a spec, or nil.
func specKind(log *records.Log) *contract.Kind {
	if i := slices.IndexFunc(log.Config.Kinds, (*contract.Kind).IsSpec); i >= 0 {
		return log.Config.Kinds[i]
	}
	return nil
}

// decisionFields returns the frontmatter of a record's decision half: what was given, and what the record had.
func decisionFields(r *records.Record, given draft.Given) (*node.Value, error) {
	carried := decisionKeys
	if !r.Typed() {
		carried = nil
		given.Amends = append(given.Amends, outrightIDs(r, records.Amends)...)
		given.Extends = append(given.Extends, outrightIDs(r, records.Extends)...)
	}
	if r.Kind().IsDecision() {
		given.Kind = cmp.Or(given.Kind, r.Kind().Name)
	}
	fields, err := given.Fields(r.Log)
	if err != nil {
		return nil, err
	}
	if kind := r.Log.Config.Kind(fields.Get("kind").String()); !kind.IsDecision() {
		return nil, fmt.Errorf("kind %s is not a decision; name one with --kind", kind.Name)
	}
	for _, key := range append([]string{"capability"}, carried...) {
		switch old := r.Front.Get(key); {
		case old.Empty():
		case fields.Get(key) == nil:
			edit.Put(fields, key, old)
		case !holds(fields.Get(key), old):
			return nil, refusef("%s already has %s, which would be overwritten; change or remove it there first", r, key)
		}
	}
	edit.Put(fields, "status", edit.Text(string(records.Accepted)))
	if wasWhole := r.Kind().IsDecision() && !r.Imported(); !wasWhole {
		edit.Put(fields, "imported", edit.Map("from", r.ID))
	}
	return fields, nil
}

// outrightIDs returns the records of its own log that a v0 record names beyond doubt in a field.
func outrightIDs(r *records.Record, field string) []string {
	var ids []string
	for _, e := range r.Edges {
		if edit.V1Field(e) != field || e.To == nil || e.To.Log != r.Log || e.To == r || !edit.Outright(e) {
			continue
		}
		id := e.To.ID
		if field == records.Amends && e.To.Section(e.Section) != nil {
			id += "#" + e.Section
		}
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// addDecision files a draft beside the record that it comes from, and with that record's date.
func (w *Writer) addDecision(from *records.Record, d *draft.Draft) (*records.Record, error) {
	d.Repo = w.repo
	d.Log = from.Log
	d.Here = draft.FolderOf(from)
	if from.Dated() {
		d.Date = from.Date
	}
	decision, err := w.add(d)
	if err != nil || path.Dir(decision.Path) == path.Dir(from.Path) {
		return decision, err
	}
	return decision, w.plan.Edit(decision.File, edit.Relink(decision.File, from.Path, decision.Path)...)
}

// toSpec gives a record the frontmatter of a spec that a decision decided.
func (w *Writer) toSpec(e *edit.Record, decision *records.Record) error {
	kind := specKind(e.Log)
	fields := edit.Map("kind", kind.Name)
	edit.Put(fields, "capability", edit.OneOrList(decision.Capabilities()...))
	if !e.Typed() {
		edit.Put(fields, records.DecidedBy, edit.Text(decision.ID))
		e.SetKey("contract", edit.Text(contract.V1))
		_, err := fill(e, fields)
		e.Import(kind, records.Accepted, fields)
		return err
	}
	if !e.Kind().IsSpec() {
		e.SetKey("kind", edit.Text(kind.Name))
	}
	if capability := fields.Get("capability"); capability != nil && e.Front.Get("capability").Empty() {
		e.SetKey("capability", capability, "kind")
	}
	deciders := append(e.Front.Get(records.DecidedBy).Strings(), decision.ID)
	e.SetKey(records.DecidedBy, edit.OneOrList(deciders...), "status")
	for _, key := range decisionKeys {
		if e.Front.Get(key) != nil {
			e.InData(func(d *edit.Data) (source.Edit, error) { return d.Delete(d.Root, key) })
		}
	}
	return nil
}
