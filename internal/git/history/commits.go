package history

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/internal/git"
)

// A Range is the commits that [History.Commits] reads.
type Range struct {
	All         bool // all of first-parent history, and not only the commits since the base
	Uncommitted bool // the work tree's edits too
	Limit       int  // read only so many of the newest commits; 0 for no limit

	Except   []string              // files to leave out
	Progress func(done, total int) // may be nil
}

// A Commit is one change to the repository. A merge counts as one change to its first parent.
type Commit struct {
	ID    string // "" for the uncommitted edits
	Files []FileChange
}

// Parent returns the revision that the commit changed.
func (c *Commit) Parent() string {
	if c.ID == "" {
		return "HEAD"
	}
	return c.ID + "^"
}

// A FileChange is what a commit did to one file. From is "" if it added the file, and To if it deleted it.
type FileChange struct{ From, To string }

// patchFlags fix the form of a patch, whatever git's settings are.
var patchFlags = []string{
	"--patch", "--unified=0", "--inter-hunk-context=0", "--diff-algorithm=myers",
	"--find-renames", "-l2000",
	"--no-prefix", "--relative", "--no-color", "--no-ext-diff", "--no-textconv",
	"--submodule=short", "--ignore-submodules=dirty",
}

// withPathMagic undoes the setting by which [git.Command] takes every path literally.
const withPathMagic = "GIT_LITERAL_PATHSPECS=0"

// Commits returns the commits of a range, newest first, and shows visit each line that they add or remove.
func (h *History) Commits(r Range, visit LineVisitor) ([]*Commit, error) {
	reader := &patchReader{visit: visit}
	if r.Uncommitted {
		reader.begin("")
		if err := h.readPatches(reader, []string{"diff", "HEAD"}, r.Except); err != nil {
			return nil, err
		}
	}
	revisions := h.revisions(r)
	if revisions == nil {
		return reader.commits, nil
	}
	if r.Progress != nil {
		total := h.count(revisions)
		reader.progress = func(done int) { r.Progress(done, total) }
		defer r.Progress(total, total)
	}
	log := []string{
		"log", "--format=" + commitMark + "%H", "--no-show-signature", "--no-notes", "--no-follow", "--root",
		"--full-history", "--sparse", // leaving out files leaves out no commit
	}
	err := h.readPatches(reader, append(log, revisions...), r.Except)
	return reader.commits, err
}

// revisions returns the arguments that select a range's commits, or nil if it has none.
func (h *History) revisions(r Range) []string {
	base := h.Base()
	var args []string
	switch {
	case r.All:
		args = []string{"--first-parent", "--diff-merges=first-parent", base.Head}
	case base.Commit == "" || base.Commit == base.Head:
		return nil
	default:
		// A merge of the base's branch brings other people's changes, which are not the work in hand.
		args = []string{"--no-merges", "--topo-order", base.Commit + ".." + base.Head}
	}
	if r.Limit > 0 {
		args = append(args, "--max-count="+strconv.Itoa(r.Limit))
	}
	return args
}

// count returns the number of commits, or 0 if git cannot tell.
func (h *History) count(revisions []string) int {
	args := append([]string{"log", "--no-show-signature", "--format=x"}, revisions...)
	out, _ := h.git(append(args, "--no-patch", "--")...)
	return strings.Count(out, "x")
}

// readPatches streams a git command's patches, which may run to gigabytes.
func (h *History) readPatches(reader *patchReader, command, except []string) error {
	args := slices.Concat(command, patchFlags, []string{"--"})
	for _, file := range except {
		args = append(args, ":(exclude,literal)"+file)
	}
	cmd := git.Command(h.ctx, h.repo.Root, args...)
	cmd.Env = append(cmd.Env, withPathMagic)
	var complaints strings.Builder
	cmd.Stderr = &complaints
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	err = errors.Join(reader.read(bufio.NewReaderSize(out, longestLine)), cmd.Wait())
	if err == nil {
		return nil
	}
	if complaint := strings.TrimSpace(complaints.String()); complaint != "" {
		lastLine := complaint[strings.LastIndexByte(complaint, '\n')+1:]
		return fmt.Errorf("git %s: %s", command[0], lastLine)
	}
	return fmt.Errorf("git %s: %w", command[0], err)
}

// Message returns a commit's message and, for a merge, those of the commits that it brought in.
func (h *History) Message(c *Commit) (string, error) {
	if c.ID == "" {
		return "", nil
	}
	return h.git("log", "--no-show-signature", "--no-notes", "--format=%B", c.Parent()+".."+c.ID, "--")
}

// Shallow reports whether the clone lacks the older commits.
func (h *History) Shallow() bool {
	out, _ := h.git("rev-parse", "--is-shallow-repository") // without an answer, assume not
	return out == "true\n"
}

// Ignored returns those of the paths that git ignores. They need not exist, and a folder's ends in a slash.
func (h *History) Ignored(paths []string) (map[string]bool, error) {
	cmd := git.Command(h.ctx, h.repo.Root, "check-ignore", "--no-index", "--stdin", "-z")
	cmd.Env = append(cmd.Env, withPathMagic) // the command refuses to run without
	cmd.Stdin = strings.NewReader("./" + strings.Join(paths, "\x00./") + "\x00")
	out, err := cmd.Output()
	noneIsIgnored := cmd.ProcessState != nil && cmd.ProcessState.ExitCode() == 1
	if err != nil && !noneIsIgnored {
		return nil, fmt.Errorf("git check-ignore: %w", err)
	}
	ignored := map[string]bool{}
	for _, path := range git.Fields(string(out)) {
		ignored[strings.TrimPrefix(path, "./")] = true
	}
	return ignored, nil
}
