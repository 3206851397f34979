package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/giturl"
	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/command/author"
	"github.com/adrvet/adrvet/internal/command/syncing"
	"github.com/adrvet/adrvet/records"
)

func (a *app) syncCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sync [--update [NAME...]]",
		Short: "Fetch the upstream logs, or move their pins",
		Long: `Fetch the pinned commit of each upstream in adr.yaml into your cache folder, with
git and your own credentials. The pins of the base are fetched too, for review.

--update moves the pins, or those of the named upstreams, to the newest commit of
the default branch. It says what that does to this repository, as review would,
and exits 0 whatever it finds.`,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	format := formatFlag(cmd, "text", "markdown", "json")
	flags := cmd.Flags()
	update := flags.Bool("update", false, "move the pins to the newest commits")
	dryRun := flags.Bool("dry-run", false, "with --update, say what it would do, and leave adr.yaml as it is")
	verbose := flags.BoolP("verbose", "v", false, "with --update, show every row of the text")
	base := flags.String("base", "", baseUsage)

	cmd.RunE = func(_ *cobra.Command, names []string) error {
		switch {
		case *update:
			return a.movePins(syncing.Options{Rules: a.rules, Names: names, DryRun: *dryRun}, *format, *verbose)
		case len(names) > 0 || *dryRun || *format != "text":
			return errors.New("names, --dry-run and --format need --update")
		}
		messages, notes, err := syncing.Sync(a.ctx, a.ws, *base)
		a.notes(notes)
		return errors.Join(err, a.printText(lines(messages)))
	}
	return cmd
}

func (a *app) movePins(opts syncing.Options, format string, verbose bool) error {
	out, err := syncing.Update(a.ctx, a.ws, opts)
	if err != nil {
		return err
	}
	if opts.DryRun {
		out.Messages = append(out.Messages, "This was a dry run, and nothing was written.")
	}
	forPeople := a.stderr
	if format == "text" {
		forPeople = a.stdout
	}
	if _, err := fmt.Fprint(forPeople, lines(out.Messages)); err != nil {
		return err
	}
	if !out.Moved && format == "text" {
		return nil
	}
	return a.printReview(out.Review, format, verbose)
}

func lines(messages []string) string {
	var text strings.Builder
	for _, message := range messages {
		text.WriteString(printable.Text(message) + "\n")
	}
	return text.String()
}

// addUpstream fetches the newest commit of the repository in "NAME=URL", and plans to declare it.
func (a *app) addUpstream(w *author.Writer, flag, dir string) error {
	name, address, ok := strings.Cut(flag, "=")
	if !ok {
		return errors.New("write --upstream NAME=URL, as in platform=https://example.com/acme/architecture.git")
	}
	if err := contract.CheckUpstreamName(name); err != nil {
		return fmt.Errorf("--upstream: %w", err)
	}
	if err := giturl.Check(address); err != nil {
		return fmt.Errorf("--upstream: the URL %w", err)
	}
	u := contract.Upstream{Name: contract.Word{Text: name}, Git: address, Dir: dir}
	commit, err := syncing.Newest(a.ctx, records.OriginOf(a.ws.Dir, u))
	if err != nil {
		return fmt.Errorf("upstream %s %w", name, err)
	}
	u.Commit = commit
	return w.AddUpstream(u)
}
