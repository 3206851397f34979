package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/command/try"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/constraint/verify"
)

// errNotChecked exits 2 when the output has already said why.
var errNotChecked = errors.New("")

func (a *app) tryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "try LINE...",
		Short: "Check constraint lines that are in no record",
		Long: `Check constraint lines before they go into a record, and say which files each
examined, which it left out, and what nearly matched. There need be no log.

It exits with 0 if all are kept, 1 if one is broken, and 2 if one cannot be read,
checks nothing or could not be checked.`,
		Example:           `  adrvet try 'forbid import database/sql in web' 'require file README.md'`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	format := formatFlag(cmd, "text", "json")
	cmd.RunE = func(_ *cobra.Command, lines []string) error {
		if isUnquoted(lines) {
			return fmt.Errorf("put each line in quotes, as in: adrvet try '%s'", strings.Join(lines, " "))
		}
		answers, err := try.Here(a.ctx, a.ws, lines)
		if err != nil {
			return err
		}
		if err := a.present(a.ws.Root(), *format, answers); err != nil {
			return err
		}
		switch {
		case answers.Any(verify.NotChecked):
			return errNotChecked
		case answers.Any(verify.Broken):
			return errFindings
		}
		return nil
	}
	return cmd
}

// isUnquoted reports whether the shell has split one line into its words.
func isUnquoted(lines []string) bool {
	verbs := []constraint.Verb{constraint.Forbid, constraint.Require, constraint.Limit, constraint.Layers}
	return len(lines) > 1 && slices.Contains(verbs, constraint.Verb(lines[0]))
}
