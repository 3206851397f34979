package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/base/suggest"
)

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "adrvet",
		Short: "go vet for decision records",
		Long: `adrvet checks decision records, and the ADR-N citations of them in code.

In a repository in any language:

  adrvet check

In a Go module, where it also finds the users of cut code:

  adrvet [-strict] ./...
  go vet -vettool=$(which adrvet) ./...`,
		Version:       Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.PersistentFlags().StringArrayVar(&a.ws.LogDirs, "dir", nil,
		"take the records from `folder` instead of looking for them (repeatable)")
	_ = root.MarkPersistentFlagDirname("dir") // fails only if the flag is undefined

	a.addGroup(root, "Check",
		a.checkCommand(),
		a.conformCommand(),
		a.explainCommand(),
	)
	a.addGroup(root, "Read",
		a.listCommand(),
		a.showCommand(),
		a.whyCommand(),
		a.capabilitiesCommand(),
		a.graphCommand(),
		a.guideCommand(),
	)
	a.addGroup(root, "Write",
		a.initCommand(),
		a.newCommand(),
		a.acceptCommand(),
		a.rejectCommand(),
		a.abandonCommand(),
		a.supersedeCommand(),
		a.archiveCommand(),
		a.enactCommand(),
		a.considerCommand(),
		a.concernCommand(),
		a.contractCommand(),
		a.migrateCommand(),
		a.indexCommand(),
	)
	return root
}

// addGroup adds commands under one heading of the help.
func (a *app) addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, command := range commands {
		command.GroupID = title
		run := command.RunE
		command.RunE = func(cmd *cobra.Command, args []string) error {
			a.parsed = true
			return run(cmd, args)
		}
		root.AddCommand(command)
	}
}

// rootWords are what the root command takes first, other than the names of adrvet's commands.
var rootWords = []string{
	"help", "-h", "--help",
	"--version", "-version",
	"completion", cobra.ShellCompRequestCmd, cobra.ShellCompNoDescRequestCmd,
	"--dir",
}

// goPatterns are the words that the go command takes for sets of packages.
var goPatterns = []string{"all", "std", "cmd", "tool", "work"}

// IsCommand reports whether a first argument is for [Run], and not for a Go driver.
func IsCommand(arg string) bool {
	if slices.Contains(rootWords, arg) || strings.HasPrefix(arg, "--dir=") {
		return true
	}
	isFlagOrPath := strings.ContainsAny(arg, `./\-`)
	if isFlagOrPath || slices.Contains(goPatterns, arg) {
		return false
	}
	var names []string
	for _, command := range new(app).root().Commands() {
		names = append(names, command.Name())
	}
	return suggest.Nearest(arg, names) != "" // cobra says which a misspelling meant
}
