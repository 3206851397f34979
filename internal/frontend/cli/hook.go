package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/hook"
)

// A hookRun is one run of the hook command, with its flags.
type hookRun struct {
	*app
	base    string
	install bool
	dryRun  bool
}

func (a *app) hookCommand() *cobra.Command {
	h := &hookRun{app: a}
	cmd := &cobra.Command{
		Use:   "hook AGENT",
		Short: "Answer a coding agent's hook, or install it",
		Long: `Answer one hook event of claude, codex or gemini, from standard input.

At the start it describes the log. After a read or an edit it gives the decisions
that bind the file, once, and after an edit its new findings. At the stop it blocks
once if the branch has new errors. Without --install it always exits 0.`,
		Example:   "  adrvet hook claude --install",
		ValidArgs: hook.Names(),
		Args:      cobra.ArbitraryArgs,
		RunE:      func(cmd *cobra.Command, args []string) error { return h.settle(h.run(cmd.InOrStdin(), args)) },
	}
	flags := cmd.Flags()
	flags.StringVar(&h.base, "base", "", baseUsage)
	flags.BoolVar(&h.install, "install", false, "add the hooks to the repository's settings for the agent")
	flags.BoolVar(&h.dryRun, "dry-run", false, "with --install, print the change as a diff and write nothing")
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return h.settle(err) })
	return cmd
}

// settle only prints the error of a run that an agent may have made, since an exit code of 2 would block the agent.
func (h *hookRun) settle(err error) error {
	if err == nil || h.install || h.dryRun {
		return err
	}
	h.printError(err)
	return nil
}

func (h *hookRun) run(stdin io.Reader, args []string) (err error) {
	defer func() {
		if fault := recover(); fault != nil { // a panic exits 2 as well
			err = fmt.Errorf("internal error: %v", fault)
		}
	}()
	if len(args) != 1 {
		return fmt.Errorf("name one agent: %s", suggest.Join(hook.Names(), "or"))
	}
	agent, err := hook.Named(args[0])
	switch {
	case err != nil:
		return err
	case h.install:
		return h.installFor(agent)
	case h.dryRun:
		return errors.New("--dry-run needs --install")
	}
	reply, err := agent.Answer(h.ctx, stdin, h.options())
	_, writeErr := h.stdout.Write(reply)
	return errors.Join(err, writeErr)
}

func (h *hookRun) options() hook.Options {
	return hook.Options{Program: h.program, Workspace: h.ws, Rules: h.rules, Base: h.base}
}

func (h *hookRun) installFor(agent hook.Agent) error {
	if h.base != "" || len(h.ws.LogDirs) > 0 {
		return fmt.Errorf("--install takes no --base or --dir; add them to the commands in %s afterwards", agent.Settings)
	}
	diff, err := agent.Install(h.ctx, h.options(), h.dryRun)
	switch {
	case err != nil:
	case diff == "":
		_, err = fmt.Fprintf(h.stderr, "%s already has the hooks\n", agent.Settings)
	case h.dryRun:
		err = h.printText(diff)
	default:
		_, err = fmt.Fprintf(h.stderr, "added the hooks to %s\n", agent.Settings)
	}
	return err
}
