package cli

import (
	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/command/author"
	"github.com/adrvet/adrvet/records"
)

func (a *app) acceptCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "accept N...",
		Short: "Accept proposed records",
		Long: `Accept proposed records. If any of them would then have errors, none is changed.

Open concerns are listed, and do not block. Nothing waits for "considered".
The code that breaks their constraints is listed, and does not block either.
The records that they supersede or amend are changed to say so.`,
	}
	waiver := waiverFlags(cmd, "pass the alternatives rule, and no other, by recording a waiver")
	return a.writesRecords(cmd, func(w *author.Writer, list []*records.Record) error {
		if err := needForce(*waiver); err != nil {
			return err
		}
		if err := w.Each(list, w.Accept); err != nil || !waiver.Force {
			return err
		}
		return w.WaiveAlternatives(list, waiver.Reason)
	})
}

func (a *app) rejectCommand() *cobra.Command {
	return a.dropCommand("reject", records.Rejected, "Decline proposed records that were considered")
}

func (a *app) abandonCommand() *cobra.Command {
	return a.dropCommand("abandon", records.Abandoned, "Drop proposed records without deciding them")
}

func (a *app) dropCommand(name string, status records.Status, short string) *cobra.Command {
	cmd := &cobra.Command{Use: name + " N... --reason TEXT", Short: short}
	reason := reasonFlag(cmd)
	return a.writesRecords(cmd, func(w *author.Writer, list []*records.Record) error {
		return w.Each(list, func(r *records.Record) error { return w.Drop(r, status, *reason) })
	})
}

func (a *app) deprecateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "deprecate N... --reason TEXT",
		Short: "Take v0 records out of force, with nothing in their place",
		Long: `Take v0 records out of force, with nothing in their place. The citations that
are now stale are listed. An adr/v1 record is superseded or archived instead.`,
	}
	reason := reasonFlag(cmd)
	return a.writesRecords(cmd, func(w *author.Writer, list []*records.Record) error {
		return w.Each(list, func(r *records.Record) error { return w.Deprecate(r, *reason) })
	})
}

// writesRecords is writes for a command whose arguments all name records.
func (a *app) writesRecords(cmd *cobra.Command, plan func(*author.Writer, []*records.Record) error) *cobra.Command {
	cmd.Args = cobra.MinimumNArgs(1)
	cmd.ValidArgsFunction = a.completeRecords
	return a.writes(cmd, func(w *author.Writer, args []string) error {
		list, err := w.Records(args)
		if err != nil {
			return err
		}
		return plan(w, list)
	})
}

func (a *app) archiveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "archive N --reason TEXT",
		Short: "Move a record to the log's archive",
		Long: `Move a record to the log's archive folder, where it keeps its number.
Links and paths to it are repaired, and so are its own.`,
		Args: cobra.ExactArgs(1),
	}
	reason := reasonFlag(cmd)
	return a.writesRecord(cmd, func(w *author.Writer, r *records.Record, _ []string) error {
		return w.Archive(r, *reason)
	})
}

func reasonFlag(cmd *cobra.Command) *string {
	defer require(cmd, "reason")
	return cmd.Flags().String("reason", "", "why, as `text` for a dated note at the record's end")
}

func (a *app) supersedeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "supersede N --by M",
		Short: "Replace a record with another",
		Long: `Replace a record with another. Both are changed to say so, and the citations
that are now stale are listed.`,
		Args: cobra.ExactArgs(1),
	}
	by := cmd.Flags().StringSlice("by", nil, "the `record` that replaces it (repeatable)")
	require(cmd, "by")
	return a.writesRecord(cmd, func(w *author.Writer, r *records.Record, _ []string) error {
		successors, err := w.Records(*by)
		if err != nil {
			return err
		}
		return w.Supersede(r, successors)
	})
}

func (a *app) enactCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "enact N COMMIT",
		Short: "Record that a cut or a retire has been carried out",
		Long: `Record that a cut or a retire has been carried out. While anything remains to
remove, it is listed and the record is not changed.

COMMIT is a hash, which is stored as given, or a name such as HEAD. It must hold
the record, and nothing that is left to remove.`,
		Args: cobra.ExactArgs(2),
	}
	inventory := cmd.Flags().Bool("inventory", false, "run the inventory commands in adr.yaml")
	return a.writesRecord(cmd, func(w *author.Writer, r *records.Record, args []string) error {
		return w.Enact(r, args[0], *inventory)
	})
}
