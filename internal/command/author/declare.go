package author

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// declare adds to adr.yaml the capability that an add brings in, and the surfaces of any targets.
func (w *Writer) declare(r *records.Record) error {
	if !r.Typed() || r.Outcome().Dropped() {
		return nil
	}
	config := r.Log.Config
	remark := ""
	if r.Status == records.Proposed {
		remark = ", with a warning until this add is accepted"
	}
	for _, name := range r.Capabilities() {
		if r.Verb() == "add" && name != "*" {
			if err := w.declareIn(config, "capabilities", name, edit.Text(r.Title), remark); err != nil {
				return err
			}
		}
	}
	for _, target := range r.Front.Get("targets").Strings() {
		surface, _, _ := strings.Cut(target, ":")
		near := suggest.Nearest(surface, config.SurfaceNames())
		looksMisspelt := near != "" && near != surface && len(surface) > 3 // any two short names are near
		if looksMisspelt {
			return fmt.Errorf("surface %q is not declared; did you mean %q? If not, declare it in %s",
				surface, near, config.Path)
		}
		if err := w.declareIn(config, "surfaces", surface, edit.Map(), ""); err != nil {
			return err
		}
	}
	return nil
}

func (w *Writer) declareIn(config *contract.Config, block, name string, v *node.Value, remark string) error {
	return w.configure(config.Path, func(d *edit.Data) (source.Edit, error) {
		declared := d.Root.Get(block)
		if declared.Get(name) != nil {
			return source.Edit{}, nil
		}
		w.sayf("%s now has %s under %s%s.", w.shown(config.Path), name, block, remark)
		if !declared.Empty() {
			return d.Set(declared, name, v)
		}
		first := edit.Map()
		edit.Put(first, name, v)
		return d.Set(d.Root, block, first, "capabilities")
	})
}

// undeclare takes back a capability that "new" declared for this add, if nothing
// else names it. With no add left to accept, it would be an error for ever.
func (w *Writer) undeclare(add *records.Record) {
	config := add.Log.Config
	i := slices.IndexFunc(config.Capabilities, func(c contract.Capability) bool {
		return add.Verb() == "add" && add.Covers(c.Name.Text) && c.Description == strings.TrimSpace(add.Title)
	})
	if i < 0 {
		return
	}
	name := config.Capabilities[i].Name.Text
	if config.Adopted.Has(name) || slices.ContainsFunc(add.Log.Records, func(r *records.Record) bool {
		return r != add && slices.Contains(r.Capabilities(), name) && (r.Verb() != "add" || !r.Outcome().Dropped())
	}) {
		return
	}
	err := w.configure(config.Path, func(d *edit.Data) (source.Edit, error) {
		return d.Delete(d.Root.Get("capabilities"), name)
	})
	if err != nil {
		w.sayf("Nothing adds %s now; remove it from %s.", name, w.shown(config.Path))
	} else {
		w.sayf("%s no longer has %s under capabilities.", w.shown(config.Path), name)
	}
}
