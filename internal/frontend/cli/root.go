package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/adrvet/adrvet/internal/base/suggest"
)

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "adrvet",
		Short: "go vet for decision records",
		Long: `adrvet checks decision records, and the ADR-N citations of them in code.

In a repository in any language:

  adrvet check

Or on Go packages, as a vet tool:

  adrvet [-strict] ./...
  go vet -vettool=$(which adrvet) ./...`,
		Version:       Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(suggestFlag)
	root.PersistentFlags().StringArrayVar(&a.ws.LogDirs, "dir", nil,
		"take the records from `folder` instead of looking for them (repeatable)")
	_ = root.MarkPersistentFlagDirname("dir") // fails only if the flag is undefined

	a.addGroup(root, "Everyday",
		a.checkCommand(),
		a.statusCommand(),
		a.suggestCommand(),
		a.whyCommand(),
		a.newCommand(),
		a.reviewCommand(),
	)
	a.addGroup(root, "Read the log",
		a.listCommand(),
		a.showCommand(),
		a.graphCommand(),
		a.siteCommand(),
	)
	a.addGroup(root, "Change a record",
		a.acceptCommand(),
		a.rejectCommand(),
		a.abandonCommand(),
		a.supersedeCommand(),
		a.amendCommand(),
		a.deprecateCommand(),
		a.archiveCommand(),
	)
	a.addGroup(root, "Look after the log",
		a.initCommand(),
		a.syncCommand(),
		a.indexCommand(),
		a.renumberCommand(),
	)
	a.addGroup(root, "Check further",
		a.tryCommand(),
		a.conformCommand(),
		a.explainCommand(),
	)
	a.addGroup(root, "For agents and editors",
		a.guideCommand(),
		a.hookCommand(),
		a.lspCommand(),
		a.mcpCommand(),
	)
	a.addGroup(root, "For adr/v1 logs",
		a.capabilitiesCommand(),
		a.enactCommand(),
		a.considerCommand(),
		a.concernCommand(),
		a.contractCommand(),
		a.migrateCommand(),
		a.splitCommand(),
	)
	root.AddCommand(a.versionCommand())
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

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return a.printText("adrvet version " + Version() + "\n") },
	}
}

// IsCommand reports whether a word names one of adrvet's own commands.
func IsCommand(word string) bool {
	named := func(command *cobra.Command) bool { return command.Name() == word }
	return word == "help" || slices.ContainsFunc(new(app).root().Commands(), named)
}

// explainUsage returns what to tell a user whose arguments named no command.
func (a *app) explainUsage(root *cobra.Command, args []string, err error) error {
	var names []string
	for _, command := range root.Commands() {
		if command.IsAvailableCommand() {
			names = append(names, command.Name())
		}
	}
	word := args[0]
	if strings.HasPrefix(word, "-") {
		return fmt.Errorf("%w\nusage: adrvet COMMAND [flags]; see adrvet --help", err)
	}
	hint := "adrvet --help lists the commands"
	if _, err := os.Stat(filepath.Join(a.ws.Dir, word)); err == nil {
		hint = fmt.Sprintf("did you mean %q?", "adrvet check "+word)
	} else if slices.Contains([]string{"lint", "doclint", "validate", "vet"}, word) { // as other tools call it
		hint = `did you mean "check"?`
	} else if nearest := suggest.Nearest(word, names); nearest != "" {
		hint = fmt.Sprintf("did you mean %q?", nearest)
	} else if similar := root.SuggestionsFor(word); len(similar) > 0 { // those that begin with the word
		hint = fmt.Sprintf("did you mean %q?", similar[0])
	}
	return fmt.Errorf("unknown command %q; %s", word, hint)
}

// suggestFlag adds the nearest flag to the error for "--stict" or "-strict".
func suggestFlag(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	word := unknown.GetSpecifiedName()
	if letters := unknown.GetSpecifiedShortnames(); letters != "" {
		word, _, _ = strings.Cut(letters, "=")
	}
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if !flag.Hidden {
			names = append(names, flag.Name)
		}
	})
	if nearest := suggest.Nearest(word, names); nearest != "" {
		return fmt.Errorf("%w; did you mean --%s?", err, nearest)
	}
	return err
}
