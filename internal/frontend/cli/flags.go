package cli

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/adrvet/adrvet/internal/base/suggest"
)

const baseUsage = "compare with the merge base of HEAD and `ref` (default: the default branch)"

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
	format := &choice{value: choices[0], choices: choices}
	cmd.Flags().Var(format, "format", suggest.Join(choices, "or"))
	completeFlag(cmd, "format", cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
	return &format.value
}

// require makes flags that are already defined mandatory.
func require(cmd *cobra.Command, flags ...string) {
	for _, name := range flags {
		_ = cmd.MarkFlagRequired(name) // fails only if the flag is undefined
	}
}

// needText refuses what could not be written as it was given, or was not meant as text.
func needText(cmd *cobra.Command, args []string) error {
	for _, arg := range args {
		if !utf8.ValidString(arg) {
			return fmt.Errorf("%q is not UTF-8", arg)
		}
	}
	var err error
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		text := flag.Value.String()
		name, hasDashes := strings.CutPrefix(text, "--")
		switch {
		case !utf8.ValidString(text):
			err = fmt.Errorf("--%s is not UTF-8", flag.Name)
		case strings.TrimSpace(text) == "":
			err = fmt.Errorf("--%s is empty", flag.Name)
		case hasDashes && cmd.Flag(name) != nil: // as in "--reason --dry-run"
			err = fmt.Errorf("--%s needs a value, but the flag %s follows it", flag.Name, text)
		}
	})
	return err
}
