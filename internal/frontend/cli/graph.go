package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/command/diagram"
	"github.com/adrvet/adrvet/internal/command/report"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
)

func (a *app) graphCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "graph [N | --code PLACE...]",
		Short: "Draw the records and their edges, or the imports between parts of the code",
		Long: `Draw the records, and how they replace, amend and rest on each other. With N,
draw only those near that record.

With --code, draw each file or folder that a PLACE matches, and the imports
between them. A PLACE is a path or a glob. There need be no log.`,
		Example: `  adrvet graph 7 --depth 2
  adrvet graph --format dot | dot -Tsvg >records.svg
  adrvet graph --code 'src/*'`,
	}
	format := formatFlag(cmd, "mermaid", "dot", "json")
	depth := cmd.Flags().Uint16("depth", 1,
		"draw the records within `n` edges of N, or with 0 all that are connected to it")
	ofCode := cmd.Flags().Bool("code", false,
		"draw the imports between the matches of the places, and mark those that break a constraint")
	cmd.MarkFlagsMutuallyExclusive("code", "depth")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if !*ofCode {
			return cobra.MaximumNArgs(2)(cmd, args)
		}
		if len(args) == 0 {
			return errors.New("--code needs the places to draw, such as 'src/*'")
		}
		return nil
	}
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if *ofCode {
			return nil, cobra.ShellCompDirectiveDefault
		}
		return a.completeRecord(cmd, args, typed)
	}

	drawRecords := a.reads(cmd, func(snap *snapshot.Snapshot, args []string) (err error) {
		repo := snap.Repo()
		if len(args) == 0 && cmd.Flags().Changed("depth") {
			return errors.New("--depth needs a record to start from")
		}
		var focus *records.Record
		list := slices.Collect(repo.AllRecords())
		if len(args) > 0 {
			if focus, err = a.findRecord(repo, args); err != nil {
				return err
			}
			list = diagram.Around(focus, int(*depth))
		}
		return a.draw(diagram.New(list, focus), *format, "draw part of it with graph N")
	}).RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *ofCode {
			return a.drawCode(args, *format)
		}
		return drawRecords(cmd, args)
	}
	return cmd
}

// drawCode takes places that start at the working directory. There need be no log.
func (a *app) drawCode(args []string, format string) error {
	snap, err := a.ws.OpenAt(a.ctx, a.ws.Root(), "")
	if err != nil {
		return err
	}
	places := make([]string, len(args))
	for i, arg := range args {
		if places[i] = tree.Relative(snap.Root, a.ws.Abs(arg)); tree.Within(places[i], "..") {
			return fmt.Errorf("%s is outside the repository", arg)
		}
	}
	g, notes, err := diagram.Code(a.ctx, snap, places)
	if err != nil {
		return err
	}
	a.notes(notes)
	return a.draw(g, format, "name fewer places")
}

// A drawing is a graph of records or of code.
type drawing interface {
	DOT() string
	Mermaid() string
	PastMermaidLimits(flowchart string) string
}

// draw prints a graph. The advice says how to get a smaller one.
func (a *app) draw(g drawing, format, advice string) error {
	switch format {
	case "json":
		return report.Encode(a.stdout, g)
	case "dot":
		return a.printText(g.DOT())
	}
	flowchart := g.Mermaid()
	if why := g.PastMermaidLimits(flowchart); why != "" {
		a.notef("this graph may not be drawn, since %s; %s, or use --format dot", why, advice)
	}
	return a.printText(flowchart)
}
