package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/author"
	"github.com/adrvet/adrvet/internal/command/change"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule/finding"
)

// A writer is one run of a command that changes files.
type writer struct {
	*author.Writer
	app  *app
	repo *records.Repo // as it was
}

// writes makes a command of a function that plans a change.
func (a *app) writes(cmd *cobra.Command, plan func(w writer, args []string) error) *cobra.Command {
	dryRun := cmd.Flags().Bool("dry-run", false, "print the change as a diff, and write nothing")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := needText(cmd, args); err != nil {
			return err
		}
		root := tree.Root(a.dir)
		unlock, err := change.Lock(a.ctx, root)
		if err != nil {
			return err
		}
		defer unlock()
		snap, err := a.openAt(root, "")
		if err != nil {
			return err
		}
		w := writer{author.New(a.ctx, snap, a.rules, a.dir), a, snap.Repo()}
		if err = plan(w, args); err == nil {
			err = w.finish(*dryRun)
		}
		a.notes(w.Notes)
		if no, ok := errors.AsType[author.Refusal](err); ok {
			return errors.Join(w.list(a.stdout, no.Findings), refusal{err})
		}
		return err
	}
	return cmd
}

// writesRecord is writes for a command whose first argument names a record.
func (a *app) writesRecord(cmd *cobra.Command, plan func(w writer, r *records.Record, args []string) error) *cobra.Command {
	cmd.ValidArgsFunction = a.completeRecord
	return a.writes(cmd, func(w writer, args []string) error {
		r, err := w.record(args[0])
		if err != nil {
			return err
		}
		return plan(w, r, args[1:])
	})
}

// needText refuses what could not be written as it was given, or was not meant as text.
func needText(cmd *cobra.Command, args []string) (err error) {
	if i := slices.IndexFunc(args, func(arg string) bool { return !utf8.ValidString(arg) }); i >= 0 {
		return fmt.Errorf("%q is not UTF-8", args[i])
	}
	cmd.Flags().Visit(func(f *pflag.Flag) {
		switch text := f.Value.String(); {
		case !utf8.ValidString(text):
			err = fmt.Errorf("--%s is not UTF-8", f.Name)
		case strings.TrimSpace(text) == "":
			err = fmt.Errorf("--%s is empty", f.Name)
		case strings.HasPrefix(text, "--") && cmd.Flag(text[2:]) != nil:
			err = fmt.Errorf("--%s needs a value, but the flag %s follows it", f.Name, text)
		}
	})
	return err
}

func require(cmd *cobra.Command, flags ...string) {
	for _, name := range flags {
		_ = cmd.MarkFlagRequired(name) // fails only if the flag is undefined
	}
}

// log returns the log that a command without a record is about.
func (w writer) log() (*records.Log, error) {
	switch logs := w.app.nearestLogs(w.repo); len(logs) {
	case 0:
		return nil, noRecords(w.repo)
	case 1:
		return logs[0], nil
	default:
		var dirs []string
		for _, log := range logs {
			dirs = append(dirs, tree.Relative(w.app.dir, w.repo.Root+"/"+log.Dir))
		}
		return nil, fmt.Errorf("there are several logs; run this in %s, or name one with --dir", suggest.Join(dirs, "or"))
	}
}

// record returns the record that an argument names, if it can be edited safely.
func (w writer) record(arg string) (*records.Record, error) {
	if len(w.repo.Logs) == 0 {
		return nil, noRecords(w.repo)
	} else if err := needContract(w.repo); err != nil {
		return nil, err
	}
	r, err := w.app.find(w.repo, arg)
	if err == nil && len(r.Problems) > 0 {
		err = refusal{fmt.Errorf("%s: %s\n%s was not changed, since it cannot be read", r.Problems[0].Pos, r.Problems[0].Message, r)}
	}
	return r, err
}

func (w writer) records(args []string) (all []*records.Record, err error) {
	for _, arg := range args {
		r, err := w.record(arg)
		if err != nil {
			return nil, err
		}
		all = append(all, r)
	}
	return all, nil
}

// finish judges the change, and makes it or prints it. Standard output is left
// to what a script would want, if there is any: the diff, or a new record's path.
func (w writer) finish(dryRun bool) error {
	findings, err := w.Judge()
	if err != nil {
		return err
	}
	answer, messages := "", w.Messages
	if dryRun {
		answer, messages = w.Diff(), append(messages, "This was a dry run, and nothing was written.")
	} else if err := w.Commit(); err != nil {
		return err
	} else if w.Created != "" {
		answer = printable.Text(w.Created) + "\n"
	}
	out := w.app.stdout
	if _, err := io.WriteString(out, answer); err != nil {
		return err
	} else if dryRun || answer != "" {
		out = w.app.stderr
	}
	for _, message := range messages {
		if _, err := fmt.Fprintln(out, printable.Text(message)); err != nil {
			return err
		}
	}
	return w.list(out, findings)
}

func (w writer) list(out io.Writer, findings []finding.Finding) error {
	text := w.app.text(w.repo.Root)
	text.Verbose = true
	return text.List(out, findings)
}
