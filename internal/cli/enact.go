package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/analyzers/citationenactment"
	"github.com/adrvet/adrvet/internal/check"
	"github.com/adrvet/adrvet/internal/edit"
	"github.com/adrvet/adrvet/internal/finding"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/internal/lazy"
	"github.com/adrvet/adrvet/internal/rule"
	"github.com/adrvet/adrvet/internal/scope"
	"github.com/adrvet/adrvet/internal/suggest"
	"github.com/adrvet/adrvet/records"
)

func (a *app) enactCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "enact N COMMIT",
		Short: "Record that a cut or a retire has been carried out",
		Long: `Record that a cut or a retire has been carried out. While anything remains to
remove, it is listed and the record is not changed.

COMMIT is a hash, which is stored as given, or a name such as HEAD.`,
		Args: cobra.ExactArgs(2),
	}
	inventory := cmd.Flags().Bool("inventory", false, "run the inventory commands in adr.yaml")
	return a.writesRecord(cmd, func(w *writer, r *records.Record, args []string) error {
		if err := needEnactable(r); err != nil {
			return err
		}
		commit, err := w.hash(args[0])
		if err != nil {
			return err
		}
		left, err := w.worklist(r, *inventory)
		if err != nil {
			return err
		} else if len(left) > 0 {
			return errors.Join(w.list(w.stdout, left), refusef("%s was not enacted, with %s left to deal with", r, suggest.Count(len(left), "place")))
		}
		e := edit.Of(r)
		e.SetKey("enacted", edit.Text(commit), "status")
		w.refused = r.ID + " was not enacted"
		w.sayf("%s is enacted by %s.", r, commit)
		return w.apply(e)
	})
}

func needEnactable(r *records.Record) error {
	switch err := needTyped(r, "a cut or a retire to enact"); {
	case err != nil:
		return err
	case r.Verb() != "cut" && r.Verb() != "retire":
		return refusef("%s is neither a cut nor a retire, and only those are enacted", r)
	case r.Outcome() != records.Accepted:
		return refusef("%s is %s; only an accepted record can be enacted", r, r.Outcome())
	case r.Enacted():
		return refusef("%s is already enacted, by %s", r, r.Front.Get("enacted"))
	}
	return nil
}

var hexHash = lazy.Regexp(`^[0-9a-fA-F]{7,64}$`)

func (w *writer) hash(name string) (string, error) {
	if hexHash().MatchString(name) {
		return name, nil
	}
	out, err := git.Run(w.repo.Root, "rev-parse", "--verify", "--quiet", "--short=12", "--end-of-options", name+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("%q is neither 7 to 64 hex digits nor the name of a commit", name)
	}
	return strings.TrimSpace(out), nil
}

// worklist returns what a decision has yet to remove, and any inventory that could not be run.
func (w *writer) worklist(r *records.Record, inventory bool) ([]finding.Finding, error) {
	// A baseline only puts a removal off.
	res, err := check.Run(&scope.Options{Repo: w.repo, Files: w.repo.Files, NoBaseline: true, Inventory: inventory}, citationenactment.Analyzer)
	if err != nil {
		return nil, err
	}
	if id, lint := rule.ID(citationenactment.Analyzer), r.Log.Config.Lint; lint.Level(id) == "off" || lint.Drops(id) && r.Verb() == "cut" {
		w.caveatf("%s turns off %s, so more may remain to remove", r.Log.Config.Path, id)
	}
	for _, note := range res.Notes {
		w.caveatf("%s", strings.Replace(note, "check --inventory", "--inventory", 1))
	}
	w.skipped(res.Skipped)
	return slices.DeleteFunc(res.Findings, func(f finding.Finding) bool {
		ours := f.Subject == r.ID && slices.Contains(w.repo.LogsFor(f.Pos.Filename), r.Log)
		return !ours && f.Pos.Filename != r.Log.Config.Path
	}), nil
}
