// Package frontend is the entry point of an adrvet binary. It alone touches
// what belongs to the whole process: its arguments, signals, heap and exit code.
package frontend

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/engine/bind"
	"github.com/adrvet/adrvet/internal/frontend/cli"
	"github.com/adrvet/adrvet/internal/frontend/driver"
)

// Main runs the command line with some rules, in a binary that users call program. It does not return.
func Main(program string, rules []*analysis.Analyzer) {
	dir, err := os.Getwd()
	driver.ExitOn(err)
	driver.ExitOn(bind.Validate(rules))
	args := os.Args[1:]
	if slices.Equal(args, []string{"-version"}) { // as Go's own tools spell it
		args = []string{"version"}
	}
	if isForDriver(dir, args) {
		driver.Main(context.Background(), dir, rules)
	}

	if !cli.MayServe(args) {
		deferCollection()
	}
	dir, err = filepath.EvalSymlinks(dir)
	driver.ExitOn(err)
	env := cli.Env{Program: program, Dir: dir, Rules: rules, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	os.Exit(cli.Run(interruptible(), env, args))
}

// interruptible returns a context that ends at a signal to stop. A command then
// stops at its next safe point, so a write is never left half done. A second
// signal ends the process at once.
func interruptible() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// A launcher such as npx passes on the Ctrl-C that the terminal has already sent here.
	const echo = 250 * time.Millisecond
	context.AfterFunc(ctx, func() { time.AfterFunc(echo, stop) })
	return ctx
}
