package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/checking"
	"github.com/adrvet/adrvet/internal/command/report"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/engine/scope"
)

// A checker is one run of the check command, with its flags.
type checker struct {
	*app
	format        *string
	strict        bool
	verbose       bool
	base          string
	onlyNew       bool
	baseline      string
	writeBaseline bool
	inventory     bool
	history       bool
	types         *pflag.Flag
	fix           bool
	commitMsg     bool
	message       string // of the commit, with commitMsg
	fixUnsafe     bool
	diff          bool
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
	c.format = formatFlag(cmd, "text", "json", "sarif", "github")
	flags := cmd.Flags()
	flags.BoolVar(&c.strict, "strict", false, "fail on warnings too")
	flags.BoolVarP(&c.verbose, "verbose", "v", false, "show every finding, without folding")
	flags.StringVar(&c.base, "base", "", "compare with the merge base of HEAD and `ref` (default: the default branch)")
	flags.BoolVar(&c.onlyNew, "new", false, "report only the findings that the base does not have")
	flags.StringVar(&c.baseline, "baseline", "", "leave out the findings listed in `file`")
	flags.BoolVar(&c.writeBaseline, "write-baseline", false,
		"write today's findings to the baseline, or to the file named next (default: "+checking.DefaultBaseline+")")
	flags.BoolVar(&c.inventory, "inventory", false, "run the inventory commands in adr.yaml")
	flags.Bool("types", false,
		"load Go's types to find uses of code that a record removes; =false skips the constraints that need types")
	c.types = flags.Lookup("types")
	flags.BoolVar(&c.history, "history", false, "look at all of history, and not only at what changed since the base")
	flags.BoolVar(&c.commitMsg, "commit-msg", false,
		"as a commit-msg hook: the one argument is the file that holds the message")
	flags.BoolVar(&c.fix, "fix", false,
		"repair what is safe to: a moved link, a value cut short by #, a missing back-link")
	flags.BoolVar(&c.fixUnsafe, "fix-unsafe", false,
		"also re-point each stale citation that has one successor, and mark replaced records as superseded")
	flags.BoolVar(&c.diff, "diff", false,
		"print the repairs as a diff and write nothing; findings go to standard error")
	cmd.MarkFlagsMutuallyExclusive("new", "write-baseline")
	cmd.MarkFlagsMutuallyExclusive("new", "history")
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
	root, paths, err := checking.Locate(c.ws, args)
	if err != nil {
		return err
	}
	res, err := c.check(root, c.options(paths))
	if err != nil {
		return err
	}
	if c.writeBaseline {
		return nil
	}
	if err := c.print(res); err != nil {
		return err
	}
	if checking.Fails(res.Findings, c.strict) {
		return errFindings
	}
	return nil
}

func (c *checker) readMessage(args []string) error {
	if len(args) != 1 {
		return errors.New("--commit-msg needs one argument, the file that holds the message")
	}
	text, err := os.ReadFile(c.ws.Abs(args[0]))
	c.message, _, _ = strings.Cut(string(text), "-- >8 --") // git drops what is below its scissors
	return err
}

// inCommitHook reports whether pre-commit is running us for "git commit", which names its index to a hook.
func inCommitHook() bool { return os.Getenv("PRE_COMMIT") == "1" && os.Getenv("GIT_INDEX_FILE") != "" }

// namesBaseline reports whether the argument is that of "--write-baseline FILE".
// A baseline covers everything, so a lone file can only be its name.
func (c *checker) namesBaseline(args []string) bool {
	if !c.writeBaseline || c.baseline != "" || len(args) != 1 {
		return false
	}
	isFolder := c.ws.IsDir(args[0]) || filepath.Base(args[0]) == "..."
	return !isFolder
}

func (c *checker) options(paths checking.Paths) checking.Options {
	opts := checking.Options{
		Settings: scope.Settings{Inventory: c.inventory},
		Rules:    c.rules,
		Paths:    paths,
		New:      c.onlyNew,
	}
	switch {
	case c.types.Value.String() == "true":
		opts.Types = check.TypesIfUseful
	case c.types.Changed:
		opts.Types = check.TypesNever
	}
	opts.Message = c.message
	opts.AwaitsMessage = !c.commitMsg && inCommitHook()
	if c.history {
		opts.AllHistory = true
		opts.Progress = progressOn(c.stderr)
	}
	if c.baseline != "" {
		opts.BaselineFile = c.ws.Abs(c.baseline)
	}
	return opts
}

// check returns the findings that remain after any repairs that the flags ask for.
func (c *checker) check(root string, opts checking.Options) (*check.Result, error) {
	if c.fix || c.fixUnsafe || c.diff || c.writeBaseline {
		return c.repair(root, opts)
	}
	snap, err := c.ws.OpenToCompare(c.ctx, root, c.base)
	if err != nil {
		return nil, err
	}
	return checking.Run(c.ctx, snap, opts)
}

func (c *checker) repair(root string, opts checking.Options) (*check.Result, error) {
	previewsFixes := c.diff && !c.writeBaseline
	fixes := c.fix || c.fixUnsafe || previewsFixes
	repaired, err := checking.Repair(c.ctx, c.ws, checking.RepairOptions{
		Options:       opts,
		Root:          root,
		Base:          c.base,
		Fix:           fixes,
		Unsafe:        c.fixUnsafe,
		WriteBaseline: c.writeBaseline,
		DryRun:        c.diff,
	})
	c.notes(repaired.Notes)
	if err != nil {
		return nil, err
	}
	if c.diff {
		_, err = io.WriteString(c.stdout, repaired.Diff)
		return repaired.Remaining, err
	}

	var message string
	if fixes {
		message = fmt.Sprintf("repaired %s\n", suggest.Count(repaired.Count, "finding"))
	}
	if c.writeBaseline {
		message += describeBaseline(repaired.Baseline, len(repaired.Remaining.Findings))
	}
	_, err = io.WriteString(c.stderr, message)
	return repaired.Remaining, err
}

func (c *checker) print(res *check.Result) error {
	out := c.stdout
	if c.diff {
		out = c.stderr // so that standard output is a patch
	}
	switch *c.format {
	case "json":
		return report.JSON(out, res)
	case "sarif":
		return report.SARIF(out, res, Version())
	case "github":
		return report.GitHub(out, res)
	}
	text := c.textFor(out, res.Root)
	text.Verbose = c.verbose
	return text.Write(out, res)
}

func describeBaseline(saved checking.SavedBaseline, findings int) string {
	message := fmt.Sprintf("wrote %s to %s\n", suggest.Count(findings, "finding"), saved.Path)
	if !saved.Named {
		message += fmt.Sprintf("To use it, pass --baseline %s, or set lint.baseline in adr.yaml.\n", saved.Path)
	}
	return message
}
