package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/command/author"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule/finding"
)

// writes makes a command of a function that plans a change.
func (a *app) writes(cmd *cobra.Command, plan func(w *author.Writer, args []string) error) *cobra.Command {
	dryRun := cmd.Flags().Bool("dry-run", false, "print the change as a diff, and write nothing")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := needText(cmd, args); err != nil {
			return err
		}
		return a.write(*dryRun, func(w *author.Writer) error { return plan(w, args) })
	}
	return cmd
}

// write makes a change, and says what it did.
func (a *app) write(dryRun bool, plan func(*author.Writer) error) error {
	outcome, err := author.Run(a.ctx, a.ws, author.Options{Rules: a.rules, DryRun: dryRun}, plan)
	if err == nil {
		err = a.printOutcome(outcome, dryRun)
	}
	a.notes(outcome.Notes)
	if refused, ok := errors.AsType[author.Refusal](err); ok {
		return errors.Join(a.printFindings(a.stdout, outcome.Root, refused.Findings), refusal{error: err})
	}
	return err
}

// A recordPlan plans a change to a record, given the arguments after its name.
type recordPlan func(w *author.Writer, r *records.Record, args []string) error

// writesRecord is writes for a command whose first argument names a record.
func (a *app) writesRecord(cmd *cobra.Command, plan recordPlan) *cobra.Command {
	cmd.ValidArgsFunction = a.completeRecord
	return a.writes(cmd, func(w *author.Writer, args []string) error {
		r, err := w.Record(args[0])
		if err != nil {
			return err
		}
		return plan(w, r, args[1:])
	})
}

// printOutcome says what a change did. Standard output is left to what a script
// would want, if there is any: the diff, or a new record's path.
func (a *app) printOutcome(outcome author.Outcome, dryRun bool) error {
	messages := outcome.Messages
	forPeople := a.stderr
	var forScripts string
	switch {
	case dryRun:
		forScripts = outcome.Diff
		messages = append(messages, "This was a dry run, and nothing was written.")
	case outcome.Created != "":
		forScripts = printable.Text(outcome.Created) + "\n"
	default:
		forPeople = a.stdout
	}

	if err := a.printText(forScripts); err != nil {
		return err
	}
	for _, message := range messages {
		if _, err := fmt.Fprintln(forPeople, printable.Text(message)); err != nil {
			return err
		}
	}
	return a.printFindings(forPeople, outcome.Root, outcome.Findings)
}

// printFindings lists findings without folding them.
func (a *app) printFindings(out io.Writer, root string, findings []finding.Finding) error {
	text := a.textFor(a.stdout, root)
	text.Verbose = true
	return text.List(out, findings)
}
