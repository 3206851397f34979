package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/search"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/snapshot"
)

func (a *app) listCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the records",
		Long: `List the records, archived ones too, and how often each is cited outside the log.

A record must match every filter. To give a filter several values, repeat it or
join them with commas.

--search keeps the records that hold any of the words, and puts the best match first.`,
		Example: `  adrvet list --status proposed
  adrvet list --search "retry failed jobs"
  adrvet list --status accepted --uncited
  adrvet list --since 2026-03-01 --json`,
		Args: cobra.NoArgs,
	}
	format := textOrJSON(cmd)
	var filter view.Filter
	words := func(name, usage string, field func(*view.Filter) *[]string) {
		cmd.Flags().StringSliceVar(field(&filter), name, nil, usage)
		completeFlag(cmd, name, func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			var known view.Filter
			if snap, err := a.ws.Open(a.ctx); err == nil {
				known = view.Vocabulary(snap.Repo())
			}
			return *field(&known), cobra.ShellCompDirectiveNoFileComp
		})
	}
	words("status", "only records that declare this `status`, or none",
		func(f *view.Filter) *[]string { return &f.Status })
	words("kind", "only records of this `kind`", func(f *view.Filter) *[]string { return &f.Kind })
	words("verb", "only decisions with this `verb`", func(f *view.Filter) *[]string { return &f.Verb })
	words("capability", "only records about this `capability`", func(f *view.Filter) *[]string { return &f.Capability })
	words("tag", "only records with this `tag`", func(f *view.Filter) *[]string { return &f.Tag })
	uncited := cmd.Flags().Bool("uncited", false, "only records that no file outside the log cites")
	cmd.Flags().StringVar(&filter.Date, "date", "", "only records of this `date`: YYYY-MM-DD, YYYY-MM or YYYY")
	cmd.Flags().StringVar(&filter.Since, "since", "", "only records of this `date` or later")
	cmd.Flags().StringVar(&filter.Until, "until", "", "only records of this `date` or earlier")
	query := cmd.Flags().String("search", "", "only records about these `words`, the best match first")
	return a.reads(cmd, func(snap *snapshot.Snapshot, _ []string) error {
		repo := snap.Repo()
		rows, undated, err := filter.Select(repo)
		if err != nil {
			return err
		}
		if cmd.Flags().Changed("search") {
			if rows, err = search.Rank(repo, rows, *query); err != nil {
				return err
			}
		}
		citing, skipped, err := snap.Citing(a.ctx, snap.Files())
		if err != nil {
			return err
		}
		a.notes(workspace.SkipNotes(skipped))
		rows.CountCitations(citing)
		if *uncited {
			rows = slices.DeleteFunc(rows, func(row view.Row) bool { return row.Citations > 0 })
		}
		if undated > 0 {
			a.notef("left out %s with no readable date", suggest.Count(undated, "record"))
		} else if len(rows) == 0 && format() == "text" {
			a.notef("no records to list")
		}
		return a.present(snap.Root, format(), rows)
	})
}

// textOrJSON defines --format, and --json for short. It returns a function that gives the choice.
func textOrJSON(cmd *cobra.Command) func() string {
	format := formatFlag(cmd, "text", "json")
	asJSON := cmd.Flags().Bool("json", false, "the same as --format json")
	cmd.MarkFlagsMutuallyExclusive("format", "json")
	return func() string {
		if *asJSON {
			return "json"
		}
		return *format
	}
}
