package cli

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/command/conform"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/records"
)

// A conformer is one run of the conform command.
type conformer struct {
	*app
	format *string
	opts   conform.Options
}

func (a *app) conformCommand() *cobra.Command {
	c := &conformer{app: a}
	cmd := &cobra.Command{
		Use:   "conform [N...]",
		Short: `Run the checks that accepted records are "Enforced by"`,
		Long: `Run the checks that accepted records are "Enforced by". This runs the
repository's own code. Each record is PASS, FAIL, UNRESOLVED when a check has
moved, or NOT-RUN when one could not start. Results are appended to
.adrvet/conform.jsonl, which git ignores.

With ` + conform.Switch + `=off in the environment, it does nothing.

The exit code is 0 if every record passes, 1 if not, and 2 if it could not run.`,
		ValidArgsFunction: a.completeRecords,
		RunE:              func(_ *cobra.Command, args []string) error { return c.run(args) },
	}
	c.format = formatFlag(cmd, "text", "json")
	flags := cmd.Flags()
	flags.DurationVar(&c.opts.Timeout, "timeout", 10*time.Minute, "stop and fail a check after this `time`")
	flags.IntVar(&c.opts.Attempts, "attempts", 3, "propose to supersede a record after `n` failed runs")
	flags.StringVar(&c.opts.Report, "report", "", "write a Markdown report to `file`")
	flags.BoolVar(&c.opts.GitHub, "github", false, "file, update or close one issue for each record, with gh")
	flags.StringSliceVar(&c.opts.Labels, "label", nil, "give a new issue this `label` (repeatable)")
	flags.BoolVar(&c.opts.DryRun, "dry-run", false, "print the commands, and run and write nothing")
	cmd.MarkFlagsMutuallyExclusive("dry-run", "format")
	return cmd
}

func (c *conformer) run(args []string) error {
	enabled, err := conform.Enabled(os.Getenv(conform.Switch))
	if err != nil {
		return err
	}
	if !enabled {
		return c.sayOff()
	}
	c.opts.Dir = c.ws.Dir
	if err := c.opts.Validate(); err != nil {
		return err
	}
	snap, err := c.ws.Open(c.ctx)
	if err != nil {
		return err
	}
	repo := snap.Repo()
	find := func(name string) (*records.Record, error) { return c.ws.FindOwn(repo, name) }
	list, err := conform.Select(repo, args, find)
	if err != nil {
		return err
	}
	run := conform.Plan(c.ctx, repo, list)
	c.notes(run.Notes)
	if c.opts.DryRun {
		page := &view.Page{Root: repo.Root, Dir: c.ws.Dir}
		run.WritePlan(page)
		return c.printText(page.String())
	}
	return c.execute(run, snap.Root)
}

func (c *conformer) sayOff() error {
	c.notef("%s is off, so no check was run", conform.Switch)
	if *c.format != "json" {
		return nil
	}
	return c.printText(`{"records": [], "off": true}` + "\n")
}

func (c *conformer) execute(run *conform.Run, root string) error {
	err := run.Execute(c.ctx, c.opts, c)
	if run.Finished() {
		err = errors.Join(err, c.present(root, *c.format, run))
	}
	if err != nil {
		return err
	}
	passed, err := run.Passed()
	if err == nil && !passed {
		return errFindings
	}
	return err
}

// Note implements [conform.Observer].
func (c *conformer) Note(text string) { c.notef("%s", text) }

// Progress implements [conform.Observer].
func (c *conformer) Progress(line string) { _, _ = fmt.Fprintln(c.stderr, printable.Text(line)) }
