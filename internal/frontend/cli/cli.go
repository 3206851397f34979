// Package cli is the command line: flags, help and printing. What each command
// does is in a package under internal/command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/base/progress"
	"github.com/adrvet/adrvet/internal/command/workspace"
)

// version is set when a release is built.
var version string

// An Env is what the process gives a command.
type Env struct {
	Program        string // the name by which an agent is to run this binary
	Dir            string // the working directory, absolute
	Rules          []*analysis.Analyzer
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// An app is one run of a command.
type app struct {
	ctx     context.Context
	program string
	ws      workspace.Workspace
	rules   []*analysis.Analyzer
	stdout  io.Writer
	stderr  io.Writer
	parsed  bool // the command line was understood
}

// A refusal is an answer of no, as opposed to a failure to run. It exits 1.
type refusal struct{ error }

// errFindings exits 1 when the output has already said why.
var errFindings = refusal{error: errors.New("")}

// The exit codes.
const (
	exitOK          = 0
	exitRefused     = 1   // there are findings, or the answer is no
	exitFailed      = 2   // bad usage, or the command could not run
	exitInterrupted = 130 // as a shell reports it
)

// Run runs a command and returns its exit code.
func Run(ctx context.Context, env Env, args []string) int {
	if showsProgress(env.Stderr) {
		ctx = progress.On(ctx, env.Stderr)
	}
	a := &app{
		ctx:     ctx,
		program: env.Program,
		ws:      workspace.Workspace{Dir: env.Dir},
		rules:   env.Rules,
		stdout:  env.Stdout,
		stderr:  env.Stderr,
	}
	a.ws.Note = func(text string) { a.notes([]string{text}) }
	root := a.root()
	root.SetIn(env.Stdin)
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exitOK
	}
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		a.printError(errors.New("interrupted"))
		return exitInterrupted
	}
	if cmd == root && len(args) > 0 {
		err = a.explainUsage(root, args, err)
	} else if !a.parsed {
		err = fmt.Errorf("%w\nusage: %s; see %s --help", err, cmd.UseLine(), cmd.CommandPath())
	}
	a.printError(err)
	if _, ok := errors.AsType[refusal](err); ok {
		return exitRefused
	}
	return exitFailed
}

// printError prints an error, which may quote a record, with its control characters escaped.
func (a *app) printError(err error) {
	prefix := "adrvet: "
	for line := range strings.Lines(err.Error()) {
		line = strings.TrimSuffix(line, "\n")
		line = strings.ReplaceAll(line, "\t", "  ")
		_, _ = fmt.Fprintln(a.stderr, prefix+printable.Text(line))
		prefix = ""
	}
}

// Version returns the version of this build.
func Version() string {
	if version != "" {
		return version
	}
	info, ok := debug.ReadBuildInfo()
	if ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "devel"
}
