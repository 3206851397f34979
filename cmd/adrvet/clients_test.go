package main

import (
	"os"
	"testing"
)

func TestNeovim(t *testing.T) {
	runWithClient(t, "clients/neovim", "ADRVET_NVIM", "Neovim 0.11 or later")
}

func TestMCPClient(t *testing.T) {
	runWithClient(t, "clients/mcp", "ADRVET_MCP_CLIENT", "a node_modules folder that holds @modelcontextprotocol/client")
}

// runWithClient runs scripts that need a real client, which .ci/run installs and names in a variable.
func runWithClient(t *testing.T, folder, variable, what string) {
	t.Helper()
	client := os.Getenv(variable)
	if client == "" {
		t.Skipf("set %s to the absolute path of %s", variable, what)
	}
	runScripts(t, folder, variable+"="+client)
}
