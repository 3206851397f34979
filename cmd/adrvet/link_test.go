package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/adrvet/adrvet"

// serverCode is each server, and the libraries that only it needs.
var serverCode = []string{
	module + "/internal/frontend/lsp",
	module + "/internal/frontend/mcp",
	"github.com/modelcontextprotocol/go-sdk/mcp",
	"github.com/sourcegraph/jsonrpc2",
	"go.lsp.dev/protocol",
}

func TestOnlyMainLinksTheServers(t *testing.T) {
	list := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...")
	list.Dir = "../.."
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	deps := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		if fields := strings.Fields(line); !strings.Contains(fields[0], "/internal/") {
			deps[fields[0]] = fields[1:]
		}
	}
	if deps[module] == nil || deps[module+"/plugin"] == nil {
		t.Fatalf("go list left out a public package:\n%s", out)
	}
	for pkg, linked := range deps {
		for _, code := range serverCode {
			want := pkg == module || pkg == module+"/cmd/adrvet"
			if got := slices.Contains(linked, code); got != want {
				t.Errorf("%s links %s: got %t, want %t", pkg, code, got, want)
			}
		}
	}
}
