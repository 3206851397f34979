package author

import (
	"fmt"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/draft"
	"github.com/adrvet/adrvet/internal/command/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
)

// Migrate moves v0 records to adr/v1. One with no status that can be read takes the assumed one.
func (w *Writer) Migrate(all []*records.Record, given draft.Given, assumed records.Status) error {
	w.refused = "the migration was not made"
	for _, r := range records.Sorted(all) {
		if err := needMigratable(r); err != nil {
			return err
		}
		fields, err := given.Fields(r.Log)
		if err == nil {
			err = w.migrate(r, fields, assumed)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func needMigratable(r *records.Record) error {
	switch {
	case !r.Log.Typed():
		return refusef("the log of %s is adr/v0; run adrvet contract --upgrade first", r)
	case r.Contract() != contract.V0:
		return refusef("%s is already %s", r, r.Contract())
	case r.Shared || !edit.IsMarkdown(r.Path) || r.Number == "":
		return refusef("%s cannot be migrated, since an adr/v1 record is a numbered Markdown file of its own", r)
	}
	return nil
}

func (w *Writer) migrate(r *records.Record, given *node.Value, assumed records.Status) error {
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
	case status == records.Deprecated:
		status = records.Accepted
		w.sayf("%s was deprecated and nothing replaced it, so it is accepted; cut its capability or archive it.", r)
	}
	e := edit.Of(r)
	e.SetKey("contract", edit.Text(contract.V1))
	for _, f := range given.Fields {
		if old := r.Front.Get(f.Key); old.Empty() {
			e.SetKey(f.Key, f.Value)
		} else if f.Key != "kind" || old.String() != kind.Name {
			return refusef("%s already has %s, which would be overwritten; change or remove it there first", r, f.Key)
		}
	}
	e.Import(kind, status, given)
	w.sayf("%s is %s, and %s.", r, contract.V1, status)
	return w.apply(e)
}
