package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
)

func showsProgress(out io.Writer) bool { return isTerminal(out) && os.Getenv("TERM") != "dumb" }

// progressOn returns what shows a long look at history, or nil if the output is not a terminal.
func progressOn(out io.Writer) func(done, total int) {
	if !showsProgress(out) {
		return nil
	}
	return progressLine(out)
}

// progressLine returns a function that keeps one line up to date, and erases it when all is done.
func progressLine(out io.Writer) func(done, total int) {
	shown := ""
	return func(done, total int) {
		line := ""
		if done < total {
			line = fmt.Sprintf("reading history: %d%% of %d commits", 100*done/total, total)
		}
		if line != shown {
			_, _ = fmt.Fprintf(out, "\r%s\r%s", strings.Repeat(" ", len(shown)), line)
			shown = line
		}
	}
}
