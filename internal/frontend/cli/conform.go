package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/command/conform"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/records"
)

const killSwitch = "ADRVET_CONFORM"

// A conformer is one run of the conform command.
type conformer struct {
	*app
	format         *string
	report         string
	timeout        time.Duration
	attempts       int
	github, dryRun bool
	labels         []string
}

func (a *app) conformCommand() *cobra.Command {
	c := &conformer{app: a}
	cmd := &cobra.Command{
		Use:   "conform [N...]",
		Short: `Run the checks that accepted records are "Enforced by"`,
		Long: `Run the checks that accepted records are "Enforced by". This runs the
repository's own code. Each record is PASS, FAIL, or UNRESOLVED when a check has
moved. Results are appended to .adrvet/conform.jsonl, which git ignores.

With ` + killSwitch + `=off in the environment, it does nothing.

The exit code is 0 if every record passes, 1 if not, and 2 if it could not run.`,
		ValidArgsFunction: func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
			return a.completeRecord(cmd, nil, typed)
		},
		RunE: func(_ *cobra.Command, args []string) error { return c.run(args) },
	}
	c.format = formatFlag(cmd, "text", "json")
	flags := cmd.Flags()
	flags.DurationVar(&c.timeout, "timeout", 10*time.Minute, "stop and fail a check after this `time`")
	flags.IntVar(&c.attempts, "attempts", 3, "propose to supersede a record after `n` failed runs")
	flags.StringVar(&c.report, "report", "", "write a Markdown report to `file`")
	flags.BoolVar(&c.github, "github", false, "file, update or close one issue for each record, with gh")
	flags.StringSliceVar(&c.labels, "label", nil, "give a new issue this `label` (repeatable)")
	flags.BoolVar(&c.dryRun, "dry-run", false, "print the commands, and run and write nothing")
	cmd.MarkFlagsMutuallyExclusive("dry-run", "format")
	return cmd
}

func (c *conformer) run(args []string) error {
	switch value := strings.ToLower(os.Getenv(killSwitch)); value {
	case "", "on", "1", "true", "yes":
	case "off", "0", "false", "no":
		c.caveatf("%s is off, so no check was run", killSwitch)
		if *c.format == "json" {
			_, err := fmt.Fprintln(c.stdout, `{"records": [], "off": true}`)
			return err
		}
		return nil
	default:
		return fmt.Errorf("%s must be on or off, not %q", killSwitch, value)
	}
	if err := c.validate(); err != nil {
		return err
	}
	repo, err := c.open()
	if err != nil {
		return err
	}
	list, err := c.selected(repo, args)
	if err != nil {
		return err
	}
	run := conform.Plan(repo, list)
	for _, note := range run.Notes {
		c.caveatf("%s", note)
	}
	if c.dryRun {
		page := &view.Page{Root: repo.Root, Dir: c.dir}
		run.WritePlan(page)
		_, err := io.WriteString(c.stdout, page.String())
		return err
	}
	if err := c.execute(repo, run); err != nil {
		return err
	}
	if i := slices.IndexFunc(list, func(r *records.Record) bool { return r.Unreadable }); i >= 0 {
		return fmt.Errorf("cannot read %s, so its checks were not run; adrvet check says why", list[i].Path)
	}
	if run.Summary.Fail+run.Summary.Unresolved > 0 {
		return errFindings
	}
	return nil
}

// validate refuses now what would otherwise fail after a long run.
func (c *conformer) validate() error {
	if c.timeout <= 0 || c.attempts <= 0 {
		return errors.New("--timeout and --attempts must be more than 0")
	}
	if len(c.labels) > 0 && !c.github {
		return errors.New("--label needs --github")
	}
	if c.github && !c.dryRun {
		if _, err := exec.LookPath("gh"); err != nil {
			return errors.New("--github needs gh, which is not on the PATH")
		}
	}
	if info, err := os.Lstat(c.abs(c.report)); c.report != "" && err == nil {
		if !info.Mode().IsRegular() {
			return fmt.Errorf("--report %s: not a regular file", c.report)
		}
		if old, err := os.ReadFile(c.abs(c.report)); err != nil || len(old) > 0 && !strings.HasPrefix(string(old), conform.ReportMark) {
			return fmt.Errorf("%s is not a conformance report, so it was not overwritten", c.report)
		}
	}
	return nil
}

// selected returns the records that the arguments name, or else all of them.
func (c *conformer) selected(repo *records.Repo, args []string) (list []*records.Record, err error) {
	for _, log := range repo.Logs {
		for _, problem := range log.Config.Problems {
			if !problem.Warning { // the deny list may be what was lost
				return nil, fmt.Errorf("%s: %s", problem.Pos, problem.Message)
			}
		}
		if len(args) == 0 {
			list = append(list, log.Records...)
		}
	}
	for _, arg := range args {
		r, err := c.find(repo, arg)
		if err != nil {
			return nil, err
		}
		if why := conform.Unchecked(r); why != "" && !r.Unreadable {
			return nil, fmt.Errorf("there is nothing to run for %s: %s", r, why)
		}
		if !slices.Contains(list, r) {
			list = append(list, r)
		}
	}
	return list, nil
}

func (c *conformer) execute(repo *records.Repo, run *conform.Run) error {
	history, err := conform.OpenHistory(repo.Root)
	if err != nil {
		return err
	}
	defer history.Close()
	if history.Damage != "" {
		c.caveatf("%s", history.Damage)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	if err := run.Execute(ctx, c.timeout, func(line string) { _, _ = fmt.Fprintln(c.stderr, printable.Text(line)) }); err != nil {
		return err
	}
	run.Judge(history, c.attempts)
	// The results took a while, so one place that refuses them does not stop the others.
	var errs []error
	if c.github {
		errs = append(errs, conform.Tracker{Dir: repo.Root, Labels: c.labels}.Sync(ctx, run))
	}
	if name := c.abs(c.report); c.report != "" {
		errs = append(errs, os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(run.Markdown()), 0o666))
	}
	return errors.Join(append(errs, history.Append(run), c.present(repo, *c.format, run))...)
}
