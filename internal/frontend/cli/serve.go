package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/frontend/lsp"
	"github.com/adrvet/adrvet/internal/frontend/mcp"
)

// MayServe reports whether a command line may start a server, and so keep running.
func MayServe(args []string) bool {
	return slices.Contains(args, "lsp") || slices.Contains(args, "mcp")
}

func (a *app) lspCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Run a language server, for an editor",
		Long: `Run a language server on standard input and output, beside an editor's main one.

In a file of any type it gives findings as you type, hover, go to the record,
references, completion of ids, and quick fixes.`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			err := lsp.Serve(a.ctx, cmd.InOrStdin(), a.stdout, lsp.Options{Workspace: a.ws, Rules: a.rules, Version: Version()})
			if errors.Is(err, lsp.ErrNoShutdown) {
				return refusal{error: err}
			}
			return err
		},
	}
	cmd.Flags().Bool("stdio", true, "accepted since some editors pass it; there is no other transport")
	return cmd
}

func (a *app) mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mcp [folder]",
		Short: "Run an MCP server, for a coding agent",
		Long: `Run a Model Context Protocol server on standard input and output. Its tools
only read: why, show, search, check, try and suggest.

It serves the repository that holds the folder, or else the working directory,
and reads nothing outside it.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 {
				if !a.ws.IsDir(args[0]) {
					return fmt.Errorf("%s is not a folder", args[0])
				}
				a.ws.Dir = workspace.Real(a.ws.Abs(args[0]))
			}
			return mcp.Serve(a.ctx, cmd.InOrStdin(), a.stdout, mcp.Options{Workspace: a.ws, Rules: a.rules, Version: Version()})
		},
	}
}
