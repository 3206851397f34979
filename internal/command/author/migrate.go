package author

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/rewrite/draft"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/rule/finding"
)

// Migrate moves v0 records to adr/v1, and fills the gaps of those that were
// moved before. One with no status that can be read takes the assumed one.
func (w *Writer) Migrate(all []*records.Record, given draft.Given, assumed records.Status) error {
	all = records.Sorted(all)
	for _, r := range all {
		if err := w.migrate(r, given, assumed); err != nil {
			return err
		}
	}
	if len(w.plan.Paths()) == 0 {
		return refusef("%s is already %s, and the flags fill no gap in it", all[0], contract.V1)
	}
	addsError := w.blocks
	w.blocks = func(f finding.Finding, isNew bool) bool { return addsError(f, isNew) && !isMissingAdd(f, all[0].Log) }
	w.shows = func(f finding.Finding, isNew bool) bool {
		listsGaps := f.Rule == "kind" && w.plan.Writes(f.Pos.Filename)
		return isNew || listsGaps
	}
	w.refused = "the migration was not made"
	return w.preserve("first make each record's status and relations say outright what is meant")
}

// isMissingAdd reports whether a finding is of a capability with no add. That
// becomes an error when the last v0 record goes, and is no reason to keep the record.
func isMissingAdd(f finding.Finding, log *records.Log) bool {
	return f.Rule == "capability" && f.Pos.Filename == log.Config.Path
}

func (w *Writer) migrate(r *records.Record, given draft.Given, assumed records.Status) error {
	if err := needV1Form(r, "migrated"); err != nil {
		return err
	}
	mayHaveGaps := r.Typed() && r.Imported()
	if r.Contract() != contract.V0 && !mayHaveGaps {
		return refusef("%s is already %s", r, r.Contract())
	}
	if r.Typed() {
		given.Kind = cmp.Or(given.Kind, r.Front.Get("kind").String())
	}
	fields, err := given.Fields(r.Log)
	if err != nil {
		return err
	}
	e := edit.Of(r)
	if r.Typed() {
		err = w.fillGaps(e, fields)
	} else {
		err = w.toV1(e, fields, assumed)
	}
	if err != nil {
		return err
	}
	if err := w.apply(e); err != nil {
		return err
	}
	now, err := w.plan.Read(r.Path)
	if err != nil {
		return err
	}
	return w.declare(r.Log.Draft(now))
}

// needV1Form refuses a record that cannot be made an adr/v1 one.
func needV1Form(r *records.Record, done string) error {
	switch {
	case !r.Log.Typed():
		return refusef("the log of %s is adr/v0; run adrvet contract --upgrade first", r)
	case r.Shared || outline.FormatOf(r.Path) != outline.Markdown || r.Number == "":
		return refusef("%s cannot be %s, since an adr/v1 record is a numbered Markdown file of its own", r, done)
	}
	return nil
}

// toV1 gives a v0 record its frontmatter.
func (w *Writer) toV1(e *edit.Record, given *node.Value, assumed records.Status) error {
	r := e.Record
	kind := r.Log.Config.Kind(given.Get("kind").String())
	status := r.Status
	switch {
	case status == "" && assumed == "":
		return refusef("%s has no status that can be read; give one with --status", r)
	case status == "" && !kind.Statuses.Has(string(assumed)):
		return fmt.Errorf("unknown status %q; %s", assumed, suggest.Hint(string(assumed), kind.Statuses.Texts()))
	case status == "":
		status = assumed
	case status == records.Deprecated && len(r.Successors()) > 0:
		status = records.Superseded
	case status == records.Deprecated && kind.IsSpec():
		status = records.Accepted
		w.sayf("%s was deprecated and nothing replaced it, so it is a historical spec.", r)
	case status == records.Deprecated && len(constraint.Parse(r).Constraints) > 0:
		status = records.Archived
		w.sayf("%s was deprecated and nothing replaced it, so it is archived; if accepted, its constraints would bind.", r)
	case status == records.Deprecated:
		status = records.Accepted
		w.sayf("%s was deprecated and nothing replaced it, so it is accepted; cut its capability or archive it.", r)
	}
	e.SetKey("contract", edit.Text(contract.V1))
	if _, err := fill(e, given); err != nil {
		return err
	}
	e.Import(kind, status, given)
	w.sayf("%s is %s, and %s.", r, contract.V1, status)
	return nil
}

// fillGaps adds what was given to a record that was migrated before.
func (w *Writer) fillGaps(e *edit.Record, given *node.Value) error {
	filled, err := fill(e, given)
	if len(filled) == 0 {
		w.sayf("%s is already %s.", e.Record, contract.V1)
	} else {
		w.sayf("%s gained %s.", e.Record, suggest.Join(filled, "and"))
	}
	return err
}

// fill sets the given fields that a record lacks, and returns their keys. It overwrites nothing.
func fill(e *edit.Record, given *node.Value) (filled []string, err error) {
	for _, f := range given.Fields {
		old := e.Front.Get(f.Key)
		switch {
		case old.Empty():
			e.SetKey(f.Key, f.Value)
		case holds(old, f.Value):
			continue
		case f.Key == "agent" && old.Is(node.Map) && holdsSharedKeys(old, f.Value):
			whole := *f.Value
			whole.Fields = slices.DeleteFunc(slices.Clone(old.Fields), func(part node.Field) bool {
				return f.Value.Get(part.Key) != nil
			})
			whole.Fields = append(whole.Fields, f.Value.Fields...)
			e.SetKey(f.Key, &whole)
		default:
			return nil, refusef("%s already has %s, which would be overwritten; change or remove it there first",
				e.Record, f.Key)
		}
		filled = append(filled, f.Key)
	}
	return filled, nil
}

// holds reports whether a value already says all that the given one does.
func holds(old, given *node.Value) bool {
	switch {
	case given.Is(node.Map):
		return !slices.ContainsFunc(given.Fields, func(f node.Field) bool { return !holds(old.Get(f.Key), f.Value) })
	case given.Is(node.List):
		return slices.EqualFunc(old.Each(), given.Items, holds)
	}
	return slices.Equal(old.Strings(), given.Strings())
}

// holdsSharedKeys reports whether two maps agree wherever both have a value.
func holdsSharedKeys(old, given *node.Value) bool {
	return !slices.ContainsFunc(given.Fields, func(f node.Field) bool {
		return !old.Get(f.Key).Empty() && !holds(old.Get(f.Key), f.Value)
	})
}
