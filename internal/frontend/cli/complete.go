package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/base/printable"
)

// completeRecord offers each record's number, or its id once the word begins with a letter.
func (a *app) completeRecord(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	snap, err := a.ws.Open(a.ctx)
	if err != nil || len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	var names []string
	for r := range snap.Repo().Records() {
		for _, name := range []string{r.Number, r.Digits, r.ID} {
			if name != "" && strings.HasPrefix(name, typed) {
				title := printable.Text(printable.OneLine(r.Title))
				names = append(names, cobra.CompletionWithDesc(printable.Text(name), title))
				break
			}
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}

// completeRecords is completeRecord for a command whose arguments all name records.
func (a *app) completeRecords(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return a.completeRecord(cmd, nil, typed)
}

// completeFlag says how the values of a flag are completed.
func completeFlag(cmd *cobra.Command, name string, complete cobra.CompletionFunc) {
	_ = cmd.RegisterFlagCompletionFunc(name, complete) // fails only if the flag is undefined
}
