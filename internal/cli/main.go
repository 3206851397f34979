package cli

import (
	"fmt"
	"os"
	"path/filepath"
)

// Main runs the process's command line, and returns the exit code.
func Main() int {
	dir, err := os.Getwd()
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "adrvet:", err)
		return 2
	}
	return Run(os.Args[1:], dir, os.Stdout, os.Stderr)
}
