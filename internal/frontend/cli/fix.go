package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/author"
	"github.com/adrvet/adrvet/internal/command/change"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/rule/finding"
)

// fixing is what the check command was asked to repair.
type fixing struct{ safe, unsafe, diff bool }

func (f *fixing) flags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.safe, "fix", false, "repair what is safe to: a moved link, a value cut short by #, a missing back-link")
	cmd.Flags().BoolVar(&f.unsafe, "fix-unsafe", false, "also re-point each stale citation that has one successor")
	cmd.Flags().BoolVar(&f.diff, "diff", false, "print the repairs as a diff and write nothing; findings go to standard error")
}

// checkAndFix repairs what the flags ask for, and returns the findings that remain.
func (c *checker) checkAndFix() (*check.Result, error) {
	if c.fix == (fixing{}) {
		return c.check()
	}
	unlock, err := change.Lock(c.ctx, c.root)
	if err != nil {
		return nil, err
	}
	defer unlock()
	// A repair waits for the next round if it overlaps another.
	const rounds = 10
	for round, repaired := 0, 0; ; round++ {
		res, err := c.check()
		if err != nil {
			return nil, err
		}
		w := author.New(c.ctx, res.Snapshot, c.rules, c.dir)
		n, err := w.Fix(res, func(fix *finding.Fix) bool { return (c.fix.unsafe || !fix.Unsafe) && c.within(fix.File.Path) })
		if n == 0 || c.fix.diff { // or the next round would say them again
			c.notes(w.Notes)
		}
		switch {
		case err != nil:
			return nil, err
		case c.fix.diff:
			_, err = io.WriteString(c.stdout, w.Diff())
			c.stdout = c.stderr
			return res, err
		case n == 0 || round == rounds:
			_, err = fmt.Fprintf(c.stderr, "repaired %s\n", suggest.Count(repaired, "finding"))
			return res, err
		}
		if err := w.Commit(); err != nil {
			return nil, err
		}
		repaired += n
	}
}
