package main

import (
	"cmp"
	"os"
	"os/exec"
	"testing"
)

func TestNeovim(t *testing.T) {
	runWithClient(t, "clients/neovim", "ADRVET_NVIM", "Neovim 0.11 or later")
}

func TestMCPClient(t *testing.T) {
	runWithClient(t, "clients/mcp", "ADRVET_MCP_CLIENT", "a node_modules folder that holds @modelcontextprotocol/client")
}

func TestBrowser(t *testing.T) {
	chromium, err := exec.LookPath(cmp.Or(os.Getenv("ADRVET_CHROMIUM"), "chromium"))
	if err != nil {
		t.Skip("install chromium, or name another build of it in ADRVET_CHROMIUM")
	}
	runWithClient(t, "clients/browser", "ADRVET_PLAYWRIGHT", "a node_modules folder that holds playwright-core",
		"CHROMIUM="+chromium,
		"ADRVET_PICTURE="+os.Getenv("ADRVET_PICTURE"),
		"TMPDIR="+os.TempDir(), // the script's own is too long for the name of Chromium's socket
	)
}

// runWithClient runs scripts that need a real client, which .ci/run installs and names in a variable.
func runWithClient(t *testing.T, folder, variable, what string, env ...string) {
	t.Helper()
	client := os.Getenv(variable)
	if client == "" {
		t.Skipf("set %s to the absolute path of %s", variable, what)
	}
	runScripts(t, folder, append(env, variable+"="+client)...)
}
