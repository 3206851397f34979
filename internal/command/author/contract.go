package author

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/rewrite/draft"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule/finding"
)

// Contract says which contract a log declares and what it lacks, or upgrades it.
func (w *Writer) Contract(log *records.Log, upgrade bool) error {
	missing := draft.ConfigBlocks
	if log.Config.Path != "" {
		d, err := w.data(log.Config.Path)
		if err != nil {
			return err
		}
		missing = slices.DeleteFunc(slices.Clone(missing), func(block string) bool { return !d.Root.Get(block).Empty() })
	}
	switch current := log.Typed() && len(missing) == 0; {
	case upgrade && !current:
		return w.upgrade(log, missing)
	case upgrade:
		w.sayf("%s is already on %s, with every block that it needs.", w.shown(log.Config.Path), contract.V1)
		return nil
	}
	w.sayf("declared: %s (%s)", log.Config.Contract.Text, cmp.Or(log.Config.Path, "there is no "+contract.FileName))
	w.sayf("adrvet:   %s", contract.V1)
	if len(missing) > 0 {
		w.sayf("missing:  %s", strings.Join(missing, ", "))
	}
	if len(missing) > 0 || !log.Typed() {
		w.sayf("adrvet contract --upgrade brings it up to date.")
	}
	return nil
}

func (w *Writer) upgrade(log *records.Log, missing []string) error {
	// What the new rules find in the records is what the upgrade is for.
	w.blocks = func(f finding.Finding, isNew bool) bool { return isNew && f.Rule == "contract" }
	file := cmp.Or(log.Config.Path, path.Join(log.Dir, contract.FileName))
	gained := cmp.Or(suggest.Join(missing, "and"), "nothing else")
	w.sayf("%s declares %s, and gained %s.", w.shown(file), contract.V1, gained)
	if log.Config.Path == "" {
		return w.plan.Create(file, []byte(draft.Config(w.today, log.Records)))
	}
	text := ""
	if !log.Typed() {
		text = "contract: " + contract.V1 + "\n"
	}
	if slices.Contains(missing, "kinds") {
		text += draft.KindsBlock
	}
	if slices.Contains(missing, "capabilities") {
		text += draft.CapabilitiesBlock(log.Records) + draft.BaselineBlock(w.today)
	}
	blocks, _ := node.YAML(source.Decode(file, []byte(text)), 0, len(text)) // our own text
	for _, f := range blocks.Fields {
		err := w.configure(file, func(d *edit.Data) (source.Edit, error) {
			if f.Key == "baseline" && !d.Root.Get(f.Key).Empty() {
				return source.Edit{}, nil
			}
			made, err := d.Set(d.Root, f.Key, f.Value)
			if strings.HasPrefix(made.New, "\n"+f.Key) {
				made.New = "\n" + made.New // a blank line between blocks
			}
			return made, err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
