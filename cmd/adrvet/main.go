// Adrvet checks decision records, and the ADR-N citations of them in code.
//
// Run "adrvet check" in a repository in any language. In a Go module it is also
// a multichecker ("adrvet ./...") and a vet tool ("go vet -vettool").
package main

import (
	"github.com/adrvet/adrvet/analyzers"
	"github.com/adrvet/adrvet/internal/frontend"
	"github.com/adrvet/adrvet/internal/frontend/cli"
	"github.com/adrvet/adrvet/internal/frontend/lsp"
	"github.com/adrvet/adrvet/internal/frontend/mcp"
)

func main() { frontend.Main(analyzers.All(), cli.Servers{LSP: lsp.Serve, MCP: mcp.Serve}) }
