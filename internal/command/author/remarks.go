package author

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/policy/probe"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// A Consideration is what an operator or an advisor said about a record.
type Consideration struct {
	Operator, Said, Via, Canary string
	Covers                      []string
	Paraphrase                  bool
}

// Consider appends an entry to a record's "considered".
func (w *Writer) Consider(r *records.Record, c Consideration) error {
	if c.Canary != "" && c.Canary != "caught" && c.Canary != "missed" {
		return fmt.Errorf("--canary must be caught or missed, not %q", c.Canary)
	}
	if err := needTyped(r, "considered entries"); err != nil {
		return err
	}
	for _, name := range c.Covers {
		if err := probe.Check(r, name); err != nil {
			return Refusal{error: err}
		}
	}
	entry := edit.Map("operator", c.Operator, "said", c.Said, "via", c.Via, "canary", c.Canary)
	if len(c.Covers) > 0 {
		edit.Put(entry, "covers", edit.List(c.Covers...))
	}
	if c.Paraphrase {
		edit.Put(entry, "paraphrase", edit.Literal("true"))
	}
	e := edit.Of(r)
	e.AppendKey("considered", entry)
	w.sayf("%s was considered by %s.", r, c.Operator)
	return w.apply(e)
}

// RaiseConcern appends a concern, and what would resolve it.
func (w *Writer) RaiseConcern(r *records.Record, said, resolve string) error {
	if err := needTyped(r, "concerns"); err != nil {
		return err
	}
	concern := edit.Map("said", said, "resolve", resolve)
	edit.Put(concern, "raised", edit.Literal(w.today))
	e := edit.Of(r)
	e.AppendKey("concern", concern)
	w.sayf("Concern %d is raised on %s.", len(r.Front.Get("concern").Each())+1, r)
	return w.apply(e)
}

// AnswerConcern closes a concern with an answer. Entries count from 1, and 0 is the only open one.
func (w *Writer) AnswerConcern(r *records.Record, entry int, said, via string) error {
	return w.closeConcern(r, entry, "answer", edit.Map("said", said, "via", via))
}

// WithdrawConcern closes a concern with a reason.
func (w *Writer) WithdrawConcern(r *records.Record, entry int, reason string) error {
	return w.closeConcern(r, entry, "withdrawn", edit.Text(reason))
}

func (w *Writer) closeConcern(r *records.Record, entry int, key string, v *node.Value) error {
	if err := needTyped(r, "concerns"); err != nil {
		return err
	}
	concerns := r.Front.Get("concern").Each()
	var open []string
	for i, concern := range concerns {
		if IsOpen(concern) {
			open = append(open, describeConcern(i, concern))
		}
	}
	switch {
	case entry < 0 || entry > len(concerns):
		return fmt.Errorf("%s has no concern %d", r, entry)
	case entry > 0 && !IsOpen(concerns[entry-1]):
		return refusef("concern %d of %s is already closed, and that stands; raise a new one", entry, r)
	case len(open) == 0:
		return refusef("%s has no open concern", r)
	case entry == 0 && len(open) > 1:
		return errors.New("several concerns are open; choose one with --entry:\n" + strings.Join(open, "\n"))
	case entry == 0:
		entry = slices.IndexFunc(concerns, IsOpen) + 1
	}
	e := edit.Of(r)
	e.InData(func(d *edit.Data) (source.Edit, error) { return d.Set(d.Root.Get("concern").Each()[entry-1], key, v) })
	w.sayf("Concern %d of %s is closed.", entry, r)
	return w.apply(e)
}

// IsOpen reports whether a concern is neither answered nor withdrawn.
func IsOpen(concern *node.Value) bool {
	return concern.Get("answer").Empty() && concern.Get("withdrawn").Empty()
}

func describeConcern(i int, concern *node.Value) string {
	return fmt.Sprintf("Concern %d is open: %q; it is resolved by %q.", i+1, concern.Get("said"), concern.Get("resolve"))
}
