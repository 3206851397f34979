package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/command/diagram"
	"github.com/adrvet/adrvet/internal/command/report"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
)

func (a *app) graphCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:               "graph [N]",
		Short:             "Draw the records and their edges, all or around one",
		Example:           "  adrvet graph 7 --depth 2\n  adrvet graph --format dot | dot -Tsvg >records.svg",
		Args:              cobra.MaximumNArgs(2),
		ValidArgsFunction: a.completeRecord,
	}
	format := formatFlag(cmd, "mermaid", "dot", "json")
	depth := cmd.Flags().Uint16("depth", 1,
		"draw the records within `n` edges of N, or with 0 all that are connected to it")
	return a.reads(cmd, func(snap *snapshot.Snapshot, args []string) (err error) {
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
		g := diagram.New(list, focus)
		switch *format {
		case "json":
			return report.Encode(a.stdout, g)
		case "dot":
			return a.printText(g.DOT())
		}
		flowchart := g.Mermaid()
		if why := g.PastMermaidLimits(flowchart); why != "" {
			a.notef("this graph may not be drawn, since %s; draw part of it with graph N, or use --format dot", why)
		}
		return a.printText(flowchart)
	})
}
