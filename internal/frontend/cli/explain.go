package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/rule"
)

func (a *app) explainCommand() *cobra.Command {
	var ids []string
	for _, r := range a.rules {
		ids = append(ids, rule.ID(r))
	}
	return &cobra.Command{
		Use:       "explain [rule]",
		Short:     "Describe a rule, or list them all",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: ids,
		RunE: func(_ *cobra.Command, args []string) error {
			var out strings.Builder
			if len(args) == 0 {
				for i, r := range a.rules {
					summary, _, _ := strings.Cut(r.Doc, "\n")
					fmt.Fprintf(&out, "%-20s%s\n", ids[i], summary)
				}
			} else if i := slices.Index(ids, strings.ReplaceAll(args[0], "_", "-")); i >= 0 {
				fmt.Fprintf(&out, "%s: %s\n", ids[i], a.rules[i].Doc)
			} else {
				return fmt.Errorf("unknown rule %q; %s", args[0], suggest.Hint(args[0], ids))
			}
			return a.printText(out.String())
		},
	}
}
