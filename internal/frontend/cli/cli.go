// Package cli is adrvet's own commands.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/base/suggest"
)

// version is set when a release is built.
var version string

// An Env is what the process gives a command.
type Env struct {
	Dir            string // the working directory, absolute
	Rules          []*analysis.Analyzer
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// An app is one run of a command.
type app struct {
	ctx            context.Context
	dir            string
	rules          []*analysis.Analyzer
	stdout, stderr io.Writer
	logDirs        []string // from --dir
	parsed         bool     // the command line was understood
}

// A refusal is an answer of no, as opposed to a failure to run. It exits 1.
type refusal struct{ error }

// errFindings exits 1 when the output has already said why.
var errFindings = refusal{errors.New("")}

// Run runs a command and returns its exit code: 0, 1 for findings or a refusal,
// 2 for bad usage or when it could not run, or 130 if it was interrupted.
func Run(ctx context.Context, env Env, args []string) int {
	a := &app{ctx: ctx, dir: env.Dir, rules: env.Rules, stdout: env.Stdout, stderr: env.Stderr}
	stderr := env.Stderr
	root := a.root()
	root.SetIn(env.Stdin)
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		_, _ = fmt.Fprintln(stderr, "adrvet: interrupted")
		return 130 // as a shell reports it
	}
	if !a.parsed && cmd != root {
		err = fmt.Errorf("%w\nusage: %s; see %s --help", err, cmd.UseLine(), cmd.CommandPath())
	}
	prefix := "adrvet: "
	for line := range strings.Lines(err.Error()) {
		_, _ = fmt.Fprintln(stderr, prefix+printable.Text(strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "  ")))
		prefix = ""
	}
	if _, ok := errors.AsType[refusal](err); ok {
		return 1
	}
	return 2
}

// IsCommand reports whether a first argument is for [Run], and not for a Go driver.
func IsCommand(arg string) bool {
	own := []string{"help", "completion", cobra.ShellCompRequestCmd, cobra.ShellCompNoDescRequestCmd, "-h", "--help", "--version", "-version", "--dir"}
	if slices.Contains(own, arg) || strings.HasPrefix(arg, "--dir=") {
		return true
	}
	if strings.ContainsAny(arg, `./\-`) || slices.Contains([]string{"all", "std", "cmd", "tool", "work"}, arg) {
		return false // a flag or a package pattern
	}
	var names []string
	for _, c := range new(app).root().Commands() {
		names = append(names, c.Name())
	}
	return suggest.Nearest(arg, names) != "" // cobra says which a misspelling meant
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "adrvet",
		Short: "go vet for decision records",
		Long: `adrvet checks decision records, and the ADR-N citations of them in code.

In a repository in any language:

  adrvet check

In a Go module, where it also finds the users of cut code:

  adrvet [-strict] ./...
  go vet -vettool=$(which adrvet) ./...`,
		Version:       Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.PersistentFlags().StringArrayVar(&a.logDirs, "dir", nil, "take the records from `folder` instead of looking for them (repeatable)")
	_ = root.MarkPersistentFlagDirname("dir") // fails only if the flag is undefined
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, c := range commands {
			run := c.RunE
			c.GroupID, c.RunE = title, func(cmd *cobra.Command, args []string) error {
				a.parsed = true
				return run(cmd, args)
			}
			root.AddCommand(c)
		}
	}
	group("Check", a.checkCommand(), a.conformCommand(), a.explainCommand())
	group("Read", a.listCommand(), a.showCommand(), a.whyCommand(), a.capabilitiesCommand(), a.graphCommand(), a.guideCommand())
	group("Write", a.initCommand(), a.newCommand(), a.acceptCommand(), a.rejectCommand(), a.abandonCommand(), a.supersedeCommand(), a.archiveCommand(),
		a.enactCommand(), a.considerCommand(), a.concernCommand(), a.contractCommand(), a.migrateCommand(), a.indexCommand())
	return root
}

// Version returns the version of this build.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	} else if version == "" {
		return "devel"
	}
	return version
}
