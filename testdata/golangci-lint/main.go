// This is golangci-lint with the adrvet plugin, as "golangci-lint custom" would
// build it, but without cloning anything. It is a module of its own to keep
// golangci-lint's dependencies out of adrvet's.
package main

import (
	"fmt"
	"os"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/adrvet/adrvet/plugin"
)

func main() {
	// With no version, the cache is keyed by the executable, so a rebuilt plugin starts afresh.
	if err := commands.Execute(commands.BuildInfo{}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitcodes.Failure)
	}
}
