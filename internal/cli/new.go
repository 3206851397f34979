package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/draft"
	"github.com/adrvet/adrvet/internal/edit"
	"github.com/adrvet/adrvet/internal/finding"
	"github.com/adrvet/adrvet/internal/node"
	"github.com/adrvet/adrvet/internal/source"
	"github.com/adrvet/adrvet/internal/suggest"
	"github.com/adrvet/adrvet/internal/tree"
	"github.com/adrvet/adrvet/records"
)

func (a *app) newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new TITLE",
		Short: "Write a proposed record",
		Long: `Write a proposed record, with the next number that was never used, in the log's
own folder, format and template. Its path is printed.

Whatever is not given gets a prompt, which must be filled in before it is accepted.
Under adr/v1, an add declares its capability in adr.yaml, and a retire its surfaces.`,
		Example: `  adrvet new "Search the ledger" --verb add --capability search \
    --agent helper --model model-1 --basis evidence=docs/notes/search.md`,
		Args: cobra.MinimumNArgs(1),
	}
	domain := cmd.Flags().String("domain", "", "the `area` to file it under: a domain of adr.yaml, or a subfolder")
	body := cmd.Flags().String("body", "", "take the sections from `file`, or - for standard input")
	supersedes := cmd.Flags().StringSlice("supersedes", nil, "the `records` that it replaces once it is accepted")
	typed := newTypedFlags(cmd)
	d := &draft.Draft{}
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) (err error) {
		d.Body, err = a.readBody(cmd.InOrStdin(), *body) // before the lock, since it may wait
		return err
	}
	return a.writes(cmd, func(w *writer, args []string) (err error) {
		d.Repo, d.Title, d.Date, d.Domain, d.Here = w.repo, strings.Join(args, " "), w.today, *domain, tree.Relative(w.repo.Root, a.dir)
		if d.Log, err = w.log(); err != nil {
			return err
		} else if err := needContract(w.repo); err != nil {
			return err
		}
		if d.Fields, err = typed.fields(d.Log); err != nil {
			return err
		}
		return w.create(d, *supersedes)
	})
}

func (a *app) readBody(stdin io.Reader, name string) (string, error) {
	if name == "" {
		return "", nil
	} else if name != "-" {
		f, err := os.Open(a.abs(name))
		if err != nil {
			return "", fmt.Errorf("--body %s: %w", name, source.Cause(err))
		}
		defer f.Close()
		stdin = f
	}
	data, err := io.ReadAll(io.LimitReader(stdin, source.MaxRecord+1))
	text := source.Decode(name, data).Text
	switch {
	case err != nil:
	case len(data) > source.MaxRecord:
		err = source.TooLarge(source.MaxRecord)
	case strings.TrimSpace(text) == "" || !utf8.ValidString(text) || strings.Contains(text, "\x00"):
		err = errors.New("it holds no text")
	default:
		return text, nil
	}
	return "", fmt.Errorf("--body %s: %w", name, source.Cause(err))
}

func (w *writer) create(d *draft.Draft, supersedes []string) error {
	if err := errors.Join(d.Add(w.plan), w.declare(d)); err != nil {
		return err
	}
	var r *records.Record
	for now := range w.planned().Records() {
		if now.Path == d.Path {
			r = now // the last, if one file holds them all
		}
	}
	if r == nil {
		return fmt.Errorf("%s would not be read as a record of the log", d.Path)
	}
	var older []*records.Record
	for _, arg := range supersedes {
		old, err := w.record(arg)
		if err != nil {
			return err
		}
		older = append(older, old)
	}
	e := edit.Of(r)
	if !e.Supersedes(records.Sorted(older)...) {
		return errors.New("this log's format has no field for --supersedes; use adrvet supersede")
	}
	// An unfinished record may be written. One with a wrong value may not.
	w.blocks = func(f finding.Finding, isNew bool) bool {
		return isNew && f.Pos.Filename == r.Path && slices.Contains(strings.Fields("syntax numbering capability edges amends-section basis"), f.Rule)
	}
	w.answer, w.refused = w.shown(r.Path), "the record was not written"
	w.sayf("%s is %s.", r, strings.Join(append([]string{"proposed"}, d.Notes...), "; "))
	return w.apply(e)
}

// declare adds to adr.yaml the capability that an add brings in, and the surfaces of any targets.
func (w *writer) declare(d *draft.Draft) error {
	config := d.Log.Config
	for _, name := range d.Fields.Get("capability").Strings() {
		if d.Fields.Get("verb").String() == "add" && name != "*" {
			if err := w.declareIn(config, "capabilities", name, edit.Text(d.Title)); err != nil {
				return err
			}
		}
	}
	for _, target := range d.Fields.Get("targets").Strings() {
		surface, _, _ := strings.Cut(target, ":")
		if near := suggest.Nearest(surface, config.SurfaceNames()); near != "" && near != surface && len(surface) > 3 {
			return fmt.Errorf("surface %q is not declared; did you mean %q? If not, declare it in %s", surface, near, config.Path)
		} else if err := w.declareIn(config, "surfaces", surface, edit.Map()); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) declareIn(config *contract.Config, block, name string, v *node.Value) error {
	return w.configure(config.Path, func(d *edit.Data) (source.Edit, error) {
		declared := d.Root.Get(block)
		if declared.Get(name) != nil {
			return source.Edit{}, nil
		}
		w.sayf("%s now has %s under %s.", w.shown(config.Path), name, block)
		if !declared.Empty() {
			return d.Set(declared, name, v)
		}
		first := edit.Map()
		edit.Put(first, name, v)
		return d.Set(d.Root, block, first, "capabilities")
	})
}
