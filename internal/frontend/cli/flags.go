package cli

import (
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/report"
)

// A choice is a flag with a fixed set of values.
type choice struct {
	value   string
	choices []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return "string" }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.choices, value) {
		return fmt.Errorf("%s", suggest.Hint(value, c.choices))
	}
	c.value = value
	return nil
}

// formatFlag defines --format, whose default is its first choice.
func formatFlag(cmd *cobra.Command, choices ...string) *string {
	c := &choice{choices[0], choices}
	cmd.Flags().Var(c, "format", suggest.Join(choices, "or"))
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)) // the flag was just defined
	return &c.value
}

// text returns the writer of findings that suits standard output.
func (a *app) text(root string) report.Text {
	f, isFile := a.stdout.(*os.File)
	terminal := isFile && term.IsTerminal(int(f.Fd()))
	return report.Text{Root: root, Dir: a.dir, Source: terminal, Colour: terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}
