package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/adrvet/adrvet/internal/command/author"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/rewrite/draft"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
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
    --agent assistant --model model-1 --basis evidence=docs/notes/search.md`,
		Args: cobra.MinimumNArgs(1),
	}
	d := &draft.Draft{}
	cmd.Flags().StringVar(&d.Domain, "domain", "", "the `area` to file it under: a domain of adr.yaml, or a subfolder")
	cmd.Flags().StringVar(&d.Number, "number", "", "its `number`, which must never have been used (default: the next)")
	body := cmd.Flags().String("body", "", "take the sections from `file`, or - for standard input")
	supersedes := cmd.Flags().StringSlice("supersedes", nil, "the `records` that it replaces once it is accepted")
	cmd.Flags().StringArrayVar(&d.Governs, "governs", nil,
		"start a block of constraints with this `place`: a path or a glob (repeatable)")
	waiver := waiverFlags(cmd, "write a decision that lists no alternative, by recording a waiver")
	given, typed := fieldFlags(cmd)
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) (err error) {
		d.Body, err = a.readBody(cmd.InOrStdin(), *body) // before the lock, since it may wait
		return err
	}
	return a.writes(cmd, func(w *author.Writer, args []string) (err error) {
		d.Title = strings.Join(args, " ")
		if err := needForce(*waiver); err != nil {
			return err
		}
		if d.Log, err = w.Log(); err != nil {
			return err
		}
		if err := workspace.NeedContract(w.Repo()); err != nil {
			return err
		}
		if d.Log.Typed() {
			d.Fields, err = given.Fields(d.Log)
		} else {
			err = needUnset(typed)
		}
		if err != nil {
			return err
		}
		older, err := w.Records(*supersedes)
		if err != nil {
			return err
		}
		return w.Create(d, older, *waiver)
	})
}

func (a *app) readBody(stdin io.Reader, name string) (string, error) {
	if name == "" {
		return "", nil
	} else if name != "-" {
		f, err := os.Open(a.ws.Abs(name))
		if err != nil {
			return "", fmt.Errorf("--body %s: %w", name, disk.Cause(err))
		}
		defer f.Close()
		stdin = f
	}
	data, err := readUntilDone(a.ctx, io.LimitReader(stdin, disk.MaxRecord+1))
	text := source.Decode(name, data).Text
	switch {
	case err != nil:
	case len(data) > disk.MaxRecord:
		err = disk.TooLarge(disk.MaxRecord)
	case strings.TrimSpace(text) == "" || !utf8.ValidString(text) || strings.Contains(text, "\x00"):
		err = errors.New("it holds no text")
	default:
		return text, nil
	}
	return "", fmt.Errorf("--body %s: %w", name, disk.Cause(err))
}

func (a *app) migrateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "migrate N...",
		Short: "Move v0 records to adr/v1",
		Long: `Move v0 records to adr/v1. Each gains frontmatter with its status, date and
relations, and keeps its text. No verb, basis or quote is made up: what the
flags do not give is listed, and is a warning until it is filled in. Run it
again with more flags to fill those gaps.`,
	}
	status := cmd.Flags().String("status", "", "the `status` of records that give none that can be read")
	given, _ := fieldFlags(cmd)
	return a.writesRecords(cmd, func(w *author.Writer, list []*records.Record) error {
		return w.Migrate(list, *given, records.Status(*status))
	})
}

// fieldFlags defines the flags that give an adr/v1 record its fields.
func fieldFlags(cmd *cobra.Command) (*draft.Given, *pflag.FlagSet) {
	g, set := &draft.Given{}, pflag.NewFlagSet("", pflag.ContinueOnError)
	set.StringVar(&g.Kind, "kind", "", "a `kind` of adr.yaml (default: decision)")
	set.StringVar(&g.Verb, "verb", "", "the `verb`: add, cut, change, retire or constrain")
	set.StringSliceVar(&g.Capability, "capability", nil, "the `name` of its capability (repeatable)")
	set.StringSliceVar(&g.Targets, "targets", nil, "what a retire removes, as `surface:name` (repeatable)")
	set.StringVar(&g.Agent, "agent", "", "the `name` of the agent that writes it")
	set.StringVar(&g.Model, "model", "", "that agent's `model`")
	set.StringArrayVar(&g.Basis, "basis", nil, "what it rests on, as `source=text` (repeatable)")
	set.StringVar(&g.Level, "level", "", "of an operator basis, the `level`: authored, directed or guided")
	set.StringVar(&g.Said, "said", "", "of an operator basis, the operator's `words`")
	set.StringVar(&g.Via, "via", "", "of an operator basis, `where` they were said")
	set.BoolVar(&g.Paraphrase, "paraphrase", false, "of an operator basis: the words are a summary, not a quote")
	set.StringArrayVar(&g.Amends, "amends", nil, "a section that it replaces, as `N#section` (repeatable)")
	set.StringSliceVar(&g.Extends, "extends", nil, "the `records` that it adds to")
	set.StringSliceVar(&g.DecidedBy, "decided-by", nil, "of a spec, the `records` that decided it")
	set.StringArrayVar(&g.Others, "field", nil, "any other field, as `key=text` (repeatable)")
	cmd.Flags().AddFlagSet(set)
	return g, set
}

// waiverFlags defines the flags with which a user passes a gate.
func waiverFlags(cmd *cobra.Command, usage string) *author.Waiver {
	waiver := &author.Waiver{}
	cmd.Flags().BoolVar(&waiver.Force, "force", false, usage)
	cmd.Flags().StringVar(&waiver.Reason, "reason", "", "the `text` of that waiver")
	return waiver
}

// needForce refuses a reason that no waiver would hold.
func needForce(waiver author.Waiver) error {
	if waiver.Reason != "" && !waiver.Force {
		return errors.New("--reason is the text of the waiver that --force records; give both or neither")
	}
	return nil
}

// needUnset refuses the flags of adr/v1 in a v0 log.
func needUnset(typed *pflag.FlagSet) (err error) {
	typed.VisitAll(func(f *pflag.Flag) {
		if f.Changed {
			err = fmt.Errorf("--%s is for adr/v1, and this log is adr/v0; adrvet contract --upgrade adopts adr/v1", f.Name)
		}
	})
	return err
}

// readUntilDone reads all of r, unless the context ends first. A terminal may never say any more.
func readUntilDone(ctx context.Context, r io.Reader) ([]byte, error) {
	type result struct {
		data []byte
		err  error
	}
	done := make(chan result, 1)
	go func() {
		data, err := io.ReadAll(r)
		done <- result{data, err}
	}()
	select {
	case read := <-done:
		return read.data, read.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
