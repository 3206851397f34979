package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/baseline"
	"github.com/adrvet/adrvet/internal/command/report"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule/finding"
)

const defaultBaseline = ".adrvet-baseline.json"

// A checker is one run of the check command.
type checker struct {
	*app
	format                                    *string
	base, baseline                            string
	strict, verbose, inventory, writeBaseline bool
	fix                                       fixing

	root  string
	paths []string // from the root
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
	flags.StringVar(&c.baseline, "baseline", "", "leave out the findings listed in `file`")
	flags.BoolVar(&c.writeBaseline, "write-baseline", false, "write today's findings to the baseline, or to the file named next (default: "+defaultBaseline+")")
	flags.BoolVar(&c.inventory, "inventory", false, "run the inventory commands in adr.yaml")
	c.fix.flags(cmd)
	return cmd
}

func (c *checker) run(args []string) error {
	if c.writeBaseline && c.baseline == "" && len(args) == 1 && !isDir(c.abs(args[0])) && filepath.Base(args[0]) != "..." {
		c.baseline, args = args[0], nil // a baseline covers everything, so this can only be its name
	}
	if err := c.resolve(args); err != nil {
		return err
	}
	res, err := c.checkAndFix()
	if err != nil {
		return err
	}
	if c.writeBaseline {
		return c.saveBaseline(res)
	}
	if err := c.write(res); err != nil {
		return err
	}
	if finding.Count(res.Findings, finding.Error) > 0 || c.strict && len(res.Findings) > 0 {
		return errFindings
	}
	return nil
}

// resolve finds the repository that the arguments are in.
func (c *checker) resolve(args []string) error {
	if len(args) == 0 {
		c.root, c.paths = tree.Root(c.dir), []string{"."}
	}
	for _, arg := range args {
		if filepath.Base(arg) == "..." {
			arg = filepath.Dir(arg) // a habit from the go command
		}
		root, rel, err := c.locate(arg)
		if err != nil {
			return err
		}
		// A hook passes whatever changed, fixtures too. Only a folder names a project.
		if !isDir(c.abs(arg)) && tree.Nearest(root, ".git") == tree.Root(c.dir) {
			root, rel = tree.Root(c.dir), tree.Relative(tree.Root(c.dir), filepath.Join(root, rel))
		}
		if c.root != "" && root != c.root {
			return fmt.Errorf("%s and %s are in different projects; check each by itself", args[0], arg)
		}
		c.root, c.paths = root, append(c.paths, rel)
	}
	return nil
}

func isDir(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func (c *checker) within(file string) bool {
	return slices.ContainsFunc(c.paths, func(dir string) bool { return tree.Within(file, dir) })
}

func (c *checker) check() (*check.Result, error) {
	snap, err := c.openAt(c.root, c.base)
	if err != nil {
		return nil, err
	}
	opts := check.Options{
		Settings: scope.Settings{Inventory: c.inventory, NoBaseline: c.writeBaseline},
		Rules:    c.rules,
		Paths:    slices.DeleteFunc(slices.Clone(snap.Files()), func(file string) bool { return !c.within(file) }),
	}
	if c.baseline != "" {
		opts.BaselineFile = c.abs(c.baseline)
	}
	res, err := check.Run(c.ctx, snap, opts)
	if err != nil {
		return nil, err
	}
	if c.baseline != "" && !c.writeBaseline {
		if problems := snap.Baseline(opts.BaselineFile).Problems; len(problems) > 0 {
			return nil, fmt.Errorf("%s: %s", problems[0].Pos, problems[0].Message)
		}
	}
	repo := snap.Repo()
	summary := report.Summarise(res)
	configured := slices.ContainsFunc(repo.Logs, func(l *records.Log) bool { return l.Config.Path != "" })
	if summary.Records+summary.Citations+summary.Errors == 0 && (!configured || len(repo.Unread) > 0) {
		return nil, noRecords(repo)
	}
	if pages := misnamed(repo, summary.Records == 0); len(pages) > 0 {
		res.Notes = append(res.Notes, fmt.Sprintf("skipped %s not named like a record, such as %s", suggest.Count(len(pages), "page"), pages[0]))
	}
	for _, name := range c.paths {
		if name != "." && !repo.Has(name) && len(tree.Below(repo.Files, name)) == 0 {
			res.Notes = append(res.Notes, name+" was not checked, since it is empty or git ignores it")
		}
	}
	res.Findings = slices.DeleteFunc(res.Findings, func(f finding.Finding) bool { return f.Severity == finding.Warning && !c.within(f.Pos.Filename) })
	return res, nil
}

// misnamed returns the skipped pages that may be records: those with a status, or all of them.
func misnamed(repo *records.Repo, all bool) []string {
	return slices.DeleteFunc(slices.Clone(repo.Unread), func(page string) bool {
		i := slices.IndexFunc(repo.Logs, func(l *records.Log) bool { return tree.Within(page, l.Dir) })
		if all || i < 0 {
			return !all
		}
		f, err := repo.Read(page, disk.MaxRecord)
		return err == nil && repo.Logs[i].Draft(f).Status == ""
	})
}

func (c *checker) write(res *check.Result) error {
	switch *c.format {
	case "json":
		return report.JSON(c.stdout, res)
	case "sarif":
		return report.SARIF(c.stdout, res, Version())
	case "github":
		return report.GitHub(c.stdout, res)
	}
	text := c.text(c.root)
	text.Verbose = c.verbose
	return text.Write(c.stdout, res)
}

func (c *checker) saveBaseline(res *check.Result) error {
	if !c.within(".") {
		return fmt.Errorf("--write-baseline would drop the entries outside %s; run it on the whole repository", c.paths[0])
	}
	files := res.BaselineFiles(res.Options.BaselineFile)
	name := append(files, defaultBaseline)[0]
	if old, err := res.Source().Read(name, disk.MaxSource); err == nil && old.Text != "" && !baseline.Is(old.Text) {
		return fmt.Errorf("%s is not a baseline, so it was not overwritten", name)
	}
	if err := os.WriteFile(filepath.Join(c.root, name), baseline.Encode(res.Findings), 0o666); err != nil {
		return err
	}
	_, err := fmt.Fprintf(c.stderr, "wrote %s to %s\n", suggest.Count(len(res.Findings), "finding"), name)
	if len(files) == 0 && err == nil {
		_, err = fmt.Fprintf(c.stderr, "To use it, pass --baseline %s, or set lint.baseline in adr.yaml.\n", name)
	}
	return err
}
