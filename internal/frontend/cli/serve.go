package cli

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/command/workspace"
)

// Servers are the commands that only adrvet's own binary links, since their libraries are large.
type Servers struct{ LSP, MCP Server }

// A Server answers one client until it leaves or the context ends.
type Server func(context.Context, Connection) error

// A Connection is what a server is given.
type Connection struct {
	Workspace workspace.Workspace
	Rules     []*analysis.Analyzer
	In        io.Reader
	Out       io.Writer // for the protocol alone
}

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
		RunE:              func(cmd *cobra.Command, _ []string) error { return a.serve(cmd, a.servers.LSP) },
	}
	cmd.Flags().Bool("stdio", true, "accepted since some editors pass it; there is no other transport")
	return cmd
}

func (a *app) mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mcp [folder]",
		Short: "Run an MCP server, for a coding agent",
		Long: `Run a Model Context Protocol server on standard input and output. It has four
tools, which only read: why, show, search and check.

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
			return a.serve(cmd, a.servers.MCP)
		},
	}
}

func (a *app) serve(cmd *cobra.Command, server Server) error {
	if server == nil {
		return fmt.Errorf("this binary was built with adrvet.Main, which leaves out lsp and mcp; "+
			"run %s with the standard adrvet", cmd.Name())
	}
	return server(a.ctx, Connection{Workspace: a.ws, Rules: a.rules, In: cmd.InOrStdin(), Out: a.stdout})
}
