package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/author"
	"github.com/adrvet/adrvet/internal/command/suggestions"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/constraint/verify"
	"github.com/adrvet/adrvet/internal/snapshot"
)

func (a *app) suggestCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "suggest [RECORD...]",
		Short: "Propose constraints from what the records say",
		Long: `Read the records in force, and propose a constraint for each plain rule whose
names the repository confirms. It shows the line, the sentence that it came from,
and whether the code keeps it today. Nothing binds until it is written.

On a terminal, --write asks about each proposal. Otherwise it writes the kept ones.`,
		Example: `  adrvet suggest
  adrvet suggest --write
  adrvet suggest 7 12 --dry-run`,
		ValidArgsFunction: a.completeRecord,
	}
	format := formatFlag(cmd, "text", "json")
	write := cmd.Flags().Bool("write", false, "append the proposals to their records")
	dryRun := cmd.Flags().Bool("dry-run", false, "print as a diff what --write would add, and write nothing")
	return a.reads(cmd, func(snap *snapshot.Snapshot, names []string) error {
		writes := *write || *dryRun
		if writes && *format == "json" {
			return errors.New("--format json only lists the proposals; leave out --write and --dry-run")
		}
		list, notes, err := suggestions.Ask(a.ctx, a.ws, snap, names, progressOn(a.stderr))
		if err != nil {
			return err
		}
		defer a.notes(notes)
		if !writes || len(list) == 0 {
			return a.present(snap.Root, *format, list)
		}

		chosen := list.With(verify.Kept)
		if in, isFile := cmd.InOrStdin().(*os.File); isFile && isTerminal(in) && !*dryRun {
			if chosen, err = a.choose(snap.Root, list, in); err != nil {
				return err
			}
		} else if broken := len(list) - len(chosen); broken > 0 {
			a.notef("left out %s that the code breaks today; adrvet suggest shows why, and on a terminal --write asks",
				suggest.Count(broken, "proposal"))
		}
		return a.write(*dryRun, func(w *author.Writer) error { return suggestions.Write(w, chosen) })
	})
}

// choose asks about each proposal, and returns those to write.
func (a *app) choose(root string, list view.Suggestions, in io.Reader) (view.Suggestions, error) {
	a.notef("answer y or n; a also writes all the kept ones that follow, and q writes those chosen so far")
	answers := bufio.NewScanner(in)
	var chosen view.Suggestions
	for i := 0; i < len(list); {
		s := list[i]
		question := "The code keeps it. Write it? [Y/n]"
		if s.Verdict == verify.Broken {
			question = "Fix the code or change the decision; until then, check would fail. Write it? [y/N]"
		}
		page := &view.Page{Root: root, Dir: a.ws.Dir}
		s.Write(page)
		answer, err := a.ask(answers, fmt.Sprintf("\n%s(%d/%d) %s ", page, i+1, len(list), question))
		switch {
		case err != nil:
			return nil, err
		case answer == "q":
			return chosen, nil
		case answer == "a":
			return append(chosen, list[i:].With(verify.Kept)...), nil
		case answer == "y" || (answer == "" && s.Verdict == verify.Kept):
			chosen = append(chosen, s)
		case answer != "n" && answer != "":
			continue // ask again
		}
		i++
	}
	return chosen, nil
}

// ask returns the first letter of an answer. An interrupt ends the wait, and the end of the input is "q".
func (a *app) ask(answers *bufio.Scanner, question string) (string, error) {
	if _, err := io.WriteString(a.stderr, question); err != nil {
		return "", err
	}
	answered := make(chan bool, 1)
	go func() { answered <- answers.Scan() }()
	select {
	case <-a.ctx.Done():
		return "", a.ctx.Err()
	case ok := <-answered:
		if !ok {
			return "q", answers.Err()
		}
	}
	answer := strings.ToLower(strings.TrimSpace(answers.Text()))
	return answer[:min(1, len(answer))], nil
}
