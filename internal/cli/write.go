package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/adrvet/adrvet/internal/change"
	"github.com/adrvet/adrvet/internal/edit"
	"github.com/adrvet/adrvet/internal/finding"
	"github.com/adrvet/adrvet/internal/suggest"
	"github.com/adrvet/adrvet/internal/tree"
	"github.com/adrvet/adrvet/records"
)

// A writer is one run of a command that changes files. The command fills the
// plan, and the writer checks it with every rule before anything is written.
type writer struct {
	*app
	repo  *records.Repo // as it was
	plan  *change.Plan
	today string

	// blocks says which errors refuse the change: by default, new ones in the files that it writes.
	blocks    func(f finding.Finding, isNew bool) bool
	refused   string // how a refusal begins
	citations bool   // the change may affect citations
	answer    string // the only thing for standard output, if a script would want it
	messages  []string
}

// writes makes a command of a function that plans a change.
func (a *app) writes(cmd *cobra.Command, plan func(w *writer, args []string) error) *cobra.Command {
	dryRun := cmd.Flags().Bool("dry-run", false, "print the change as a diff, and write nothing")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := needText(cmd, args); err != nil {
			return err
		}
		root := tree.Root(a.dir)
		unlock, err := change.Lock(root)
		if err != nil {
			return err
		}
		defer unlock()
		repo, err := a.openAt(root)
		if err != nil {
			return err
		}
		w := &writer{app: a, repo: repo, plan: change.New(repo.Source), today: time.Now().Format(time.DateOnly), refused: "the change was not made"}
		w.blocks = func(f finding.Finding, isNew bool) bool {
			return isNew && slices.Contains(w.plan.Paths(), f.Pos.Filename)
		}
		if err := plan(w, args); err != nil {
			return err
		}
		return w.finish(*dryRun)
	}
	return cmd
}

// writesRecord is writes for a command whose first argument names a record.
func (a *app) writesRecord(cmd *cobra.Command, plan func(w *writer, r *records.Record, args []string) error) *cobra.Command {
	cmd.ValidArgsFunction = a.completeRecord
	return a.writes(cmd, func(w *writer, args []string) error {
		r, err := w.record(args[0])
		if err != nil {
			return err
		}
		return plan(w, r, args[1:])
	})
}

// needText refuses what could not be written as it was given.
func needText(cmd *cobra.Command, args []string) (err error) {
	if i := slices.IndexFunc(args, func(arg string) bool { return !utf8.ValidString(arg) }); i >= 0 {
		return fmt.Errorf("%q is not UTF-8", args[i])
	}
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if text := f.Value.String(); !utf8.ValidString(text) {
			err = fmt.Errorf("--%s is not UTF-8", f.Name)
		} else if strings.TrimSpace(text) == "" {
			err = fmt.Errorf("--%s is empty", f.Name)
		}
	})
	return err
}

func require(cmd *cobra.Command, flags ...string) {
	for _, name := range flags {
		_ = cmd.MarkFlagRequired(name) // fails only if the flag is undefined
	}
}

func refusef(format string, args ...any) error { return refusal{fmt.Errorf(format, args...)} }

func (w *writer) sayf(format string, args ...any) {
	w.messages = append(w.messages, finding.Printable(fmt.Sprintf(format, args...)))
}

// shown returns a path from the root as the user would type it.
func (w *writer) shown(file string) string { return tree.Relative(w.dir, w.repo.Root+"/"+file) }

// log returns the log that a command without a record is about.
func (w *writer) log() (*records.Log, error) {
	logs := w.nearestLogs(w.repo)
	if len(logs) == 0 {
		return nil, noRecords(w.repo)
	} else if len(logs) > 1 {
		var dirs []string
		for _, log := range logs {
			dirs = append(dirs, w.shown(log.Dir))
		}
		return nil, fmt.Errorf("there are several logs; run this in %s, or name one with --dir", suggest.Join(dirs, "or"))
	}
	return logs[0], nil
}

// record returns the record that an argument names, if it can be edited safely.
func (w *writer) record(arg string) (*records.Record, error) {
	if len(w.repo.Logs) == 0 {
		return nil, noRecords(w.repo)
	} else if err := needContract(w.repo); err != nil {
		return nil, err
	}
	r, err := w.find(w.repo, arg)
	if err == nil && len(r.Problems) > 0 {
		err = refusef("%s: %s\n%s was not changed, since it cannot be read", r.Problems[0].Pos, r.Problems[0].Message, r)
	}
	return r, err
}

// needTyped refuses a record that has no adr/v1 fields.
func needTyped(r *records.Record, what string) error {
	switch {
	case r.Typed():
		return nil
	case r.Log.Typed():
		return refusef("%s is a v0 record, and only adr/v1 records have %s; run adrvet migrate %[1]s first", r, what)
	}
	return refusef("this log is adr/v0, and only adr/v1 records have %s; adrvet contract --upgrade adopts adr/v1", what)
}

// apply adds a record's edits to the plan.
func (w *writer) apply(e *edit.Record) error {
	edits, err := e.Edits()
	if err != nil {
		return err
	}
	return w.plan.Edit(e.File, edits...)
}

// planned returns the repository as the plan would leave it.
func (w *writer) planned() *records.Repo { return w.readPlan(w.plan) }

func (a *app) readPlan(plan *change.Plan) *records.Repo {
	src := plan.Source()
	dirs, _ := a.folders(src.Root) // they were opened already
	return records.Discover(src, dirs...).Load()
}

// current returns a record as the plan would leave it, or nil if it would be lost.
func (w *writer) current(r *records.Record) *records.Record {
	for now := range w.planned().Records() {
		if w.plan.Origin(now.Path) == r.Path && now.ID == r.ID {
			return now
		}
	}
	return nil
}

func (w *writer) list(out io.Writer, findings []finding.Finding) error {
	text := w.text(w.repo.Root)
	text.Verbose = w.answer == "" // a new record's prompts are in plain sight
	return text.List(out, findings)
}

func (w *writer) finish(dryRun bool) (err error) {
	var added, blocking []finding.Finding
	if len(w.plan.Paths()) > 0 {
		if added, blocking, err = w.judge(); err != nil {
			return err
		}
	}
	if len(blocking) > 0 {
		return errors.Join(w.list(w.stdout, blocking), refusef("%s, since it would have %s", w.refused, suggest.Count(len(blocking), "error")))
	}
	out := w.stdout
	if dryRun {
		w.sayf("This was a dry run, and nothing was written.")
		out = w.stderr
		_, err = io.WriteString(w.stdout, w.plan.Diff())
	} else if err = w.plan.Commit(); err == nil && w.answer != "" {
		out = w.stderr
		_, err = fmt.Fprintln(w.stdout, finding.Printable(w.answer))
	}
	if err != nil {
		return err
	}
	_, err = io.WriteString(out, strings.Join(append(w.messages, ""), "\n"))
	return errors.Join(err, w.list(out, added))
}
