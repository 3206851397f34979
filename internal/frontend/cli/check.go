package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/baseline"
	"github.com/adrvet/adrvet/internal/command/checking"
	"github.com/adrvet/adrvet/internal/command/report"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/rule/finding"
)

// A checker is one run of the check command, with its flags.
type checker struct {
	*app
	opts      checking.RepairOptions
	format    *string
	strict    bool
	verbose   bool
	baseline  string
	types     *pflag.Flag
	commitMsg bool
}

func (a *app) checkCommand() *cobra.Command {
	c := &checker{app: a}
	cmd := &cobra.Command{
		Use:   "check [path...]",
		Short: "Check the records, and the citations in every text file",
		Long: `Check the records, and the citations in every text file that git does not ignore.

With paths, only the citations there are checked, and warnings about records
elsewhere are left out. Errors in records are always reported.

The exit code is 0 with no errors, 1 with errors, and 2 if the check could not run.`,
		RunE: func(_ *cobra.Command, args []string) error { return c.run(args) },
	}
	c.format = formatFlag(cmd, "text", "json", "sarif", "github", "gitlab")
	flags := cmd.Flags()
	flags.BoolVar(&c.strict, "strict", false, "fail on warnings too")
	flags.BoolVarP(&c.verbose, "verbose", "v", false, "show every finding, without folding")
	flags.BoolVar(&c.opts.ShowIgnored, "show-ignored", false, "list each mention that was left alone, and why")
	flags.StringVar(&c.opts.Base, "base", "", baseUsage)
	flags.BoolVar(&c.opts.New, "new", false, "report only the findings that the base does not have")
	flags.StringVar(&c.baseline, "baseline", "", "leave out the findings listed in `file`")
	flags.BoolVar(&c.opts.WriteBaseline, "write-baseline", false,
		"write today's findings to the baseline, or to the file named next (default: "+baseline.DefaultFile+")")
	flags.BoolVar(&c.opts.Inventory, "inventory", false, "run the inventory commands in adr.yaml")
	flags.Bool("types", false,
		"load Go's types to find uses of code that a record removes; =false skips the constraints that need types")
	c.types = flags.Lookup("types")
	flags.BoolVar(&c.opts.AllHistory, "history", false,
		"look at all of history, and not only at what changed since the base")
	flags.BoolVar(&c.commitMsg, "commit-msg", false,
		"as a commit-msg hook: the one argument is the file that holds the message")
	flags.BoolVar(&c.opts.Fix, "fix", false,
		"repair what is safe to: a moved link, a value cut short by #, a missing back-link")
	flags.BoolVar(&c.opts.Unsafe, "fix-unsafe", false,
		"also re-point each stale citation that has one successor, and mark replaced records as superseded")
	flags.BoolVar(&c.opts.DryRun, "diff", false,
		"print the repairs as a diff and write nothing; findings go to standard error")
	cmd.MarkFlagsMutuallyExclusive("new", "write-baseline")
	cmd.MarkFlagsMutuallyExclusive("new", "history")
	cmd.MarkFlagsMutuallyExclusive("show-ignored", "write-baseline")
	return cmd
}

func (c *checker) run(args []string) error {
	if c.commitMsg {
		if err := c.readMessage(args); err != nil {
			return err
		}
		args = nil
	}
	if c.namesBaseline(args) {
		c.baseline = args[0]
		args = nil
	}
	if err := c.completeOptions(args); err != nil {
		return err
	}
	res, err := c.check()
	if err != nil || c.opts.WriteBaseline {
		return err
	}
	if err := c.print(res); err != nil {
		return err
	}
	fails := func(f finding.Finding) bool { return c.strict || f.Severity == finding.Error }
	if slices.ContainsFunc(res.Findings, fails) {
		return errFindings
	}
	return nil
}

func (c *checker) readMessage(args []string) error {
	if len(args) != 1 {
		return errors.New("--commit-msg needs one argument, the file that holds the message")
	}
	text, err := os.ReadFile(c.ws.Abs(args[0]))
	c.opts.Message, _, _ = strings.Cut(string(text), "-- >8 --") // git drops what is below its scissors
	return err
}

// inCommitHook reports whether pre-commit is running us for "git commit", which names its index to a hook.
func inCommitHook() bool { return os.Getenv("PRE_COMMIT") == "1" && os.Getenv("GIT_INDEX_FILE") != "" }

// namesBaseline reports whether the argument is that of "--write-baseline FILE".
// A baseline covers everything, so a lone file can only be its name.
func (c *checker) namesBaseline(args []string) bool {
	if !c.opts.WriteBaseline || c.baseline != "" || len(args) != 1 {
		return false
	}
	isFolder := c.ws.IsDir(args[0]) || filepath.Base(args[0]) == "..."
	return !isFolder
}

// completeOptions sets the options that no one flag gives.
func (c *checker) completeOptions(names []string) (err error) {
	opts := &c.opts
	if opts.ShowIgnored && *c.format != "text" && *c.format != "json" {
		return errors.New("--show-ignored needs --format text or json")
	}
	opts.Rules = c.rules
	switch {
	case c.types.Value.String() == "true":
		opts.Types = check.TypesIfUseful
	case c.types.Changed:
		opts.Types = check.TypesNever
	}
	previewsFixes := opts.DryRun && !opts.WriteBaseline
	opts.Fix = opts.Fix || opts.Unsafe || previewsFixes
	opts.AwaitsMessage = !c.commitMsg && inCommitHook()
	if opts.AllHistory {
		opts.Progress = progressOn(c.stderr)
	}
	if c.baseline != "" {
		opts.BaselineFile = c.ws.Abs(c.baseline)
	}
	opts.Root, opts.Paths, err = checking.Locate(c.ws, names)
	return err
}

// check returns the findings that remain after any repairs that the flags ask for.
func (c *checker) check() (*check.Result, error) {
	if c.opts.Fix || c.opts.WriteBaseline {
		return c.repair()
	}
	snap, err := c.ws.OpenToCompare(c.ctx, c.opts.Root, c.opts.Base)
	if err != nil {
		return nil, err
	}
	return checking.Run(c.ctx, snap, c.opts.Options)
}

func (c *checker) repair() (*check.Result, error) {
	repaired, err := checking.Repair(c.ctx, c.ws, c.opts)
	c.notes(repaired.Notes)
	if err != nil {
		return nil, err
	}
	if c.opts.DryRun {
		return repaired.Remaining, c.printText(repaired.Diff)
	}

	var message string
	if c.opts.Fix {
		message = fmt.Sprintf("repaired %s\n", suggest.Count(repaired.Count, "finding"))
	}
	if c.opts.WriteBaseline {
		message += describeBaseline(repaired.Baseline)
	}
	_, err = io.WriteString(c.stderr, message)
	return repaired.Remaining, err
}

func (c *checker) print(res *check.Result) error {
	out := c.stdout
	if c.opts.DryRun {
		out = c.stderr // so that standard output is a patch
	}
	switch *c.format {
	case "json":
		return report.JSON(out, res)
	case "sarif":
		return report.SARIF(out, res, Version())
	case "github":
		return report.GitHub(out, res)
	case "gitlab":
		c.notes(res.Notes)
		return report.GitLab(out, res)
	}
	text := c.textFor(out, res.Root)
	text.Verbose = c.verbose
	return text.Write(out, res)
}

func describeBaseline(saved checking.SavedBaseline) string {
	message := fmt.Sprintf("wrote %s to %s\n", suggest.Count(saved.Count, "finding"), saved.Path)
	if !saved.Named {
		message += fmt.Sprintf("To use it, pass --baseline %s, or set lint.baseline in adr.yaml.\n", saved.Path)
	}
	return message
}
