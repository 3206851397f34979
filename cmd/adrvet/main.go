// Adrvet checks decision records, and the ADR-N citations of them in code.
//
// Run "adrvet check" in a repository in any language. In a Go module it is also
// a multichecker ("adrvet ./...") and a vet tool ("go vet -vettool").
package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/adrvet/adrvet/internal/frontend/cli"
	"github.com/adrvet/adrvet/internal/frontend/driver"
)

func main() {
	dir, err := os.Getwd()
	if err == nil && len(os.Args) > 1 && !cli.IsCommand(os.Args[1]) {
		driver.Main(dir)
	}
	go deferCollection() // while git lists the files
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "adrvet:", err)
		os.Exit(2)
	}
	os.Exit(cli.Run(os.Args[1:], dir, os.Stdout, os.Stderr))
}
