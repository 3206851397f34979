package history_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/records"
)

const (
	queuePath = "docs/adr/ADR-1-queue.md"
	queueText = "# Use a queue\n\nStatus: Accepted\n\nJobs wait in one queue until a worker is free to take them.\n"
	cachePath = "docs/adr/ADR-2-cache.md"
	cacheText = "# Cache pages\n\nStatus: Accepted\n\nRendered pages are kept for an hour and then built again.\n"
)

// A repo is a real git repository in a temporary folder.
type repo struct {
	t    *testing.T
	root string
}

func emptyRepo(t *testing.T) repo {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	r := repo{t: t, root: t.TempDir()}
	r.git("init", "-b", "main")
	return r
}

// topicRepo returns a repository with two records on main, and a new branch checked out.
func topicRepo(t *testing.T) repo {
	r := emptyRepo(t)
	r.write(queuePath, queueText)
	r.write(cachePath, cacheText)
	r.commit("Add two records")
	r.git("checkout", "-b", "topic")
	return r
}

func (r repo) git(args ...string) string {
	r.t.Helper()
	identity := []string{"-c", "user.name=test", "-c", "user.email=test@example.com"}
	cmd := exec.CommandContext(r.t.Context(), "git", append(identity, args...)...)
	cmd.Dir = r.root
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (r repo) write(path, text string) {
	r.t.Helper()
	path = filepath.Join(r.root, path)
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		r.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		r.t.Fatal(err)
	}
}

// commit commits the work tree, and returns the commit's id.
func (r repo) commit(message string) string {
	r.t.Helper()
	r.git("add", "-A")
	r.git("commit", "--allow-empty", "-m", message)
	return r.git("rev-parse", "HEAD")
}

func (r repo) open() (*records.Repo, *history.History) {
	today := records.Open(r.root)
	base := history.FindBase(r.t.Context(), r.root, "")
	return today, history.New(r.t.Context(), today, func() history.Base { return base }, nil)
}

func TestBaseIsWhereTheBranchLeftMain(t *testing.T) {
	r := topicRepo(t)
	fork := r.git("rev-parse", "HEAD")
	r.git("checkout", "main")
	tip := r.commit("Move on")
	r.git("checkout", "topic")
	head := r.commit("Work")

	want := history.Base{Ref: "main", Commit: fork, Tip: tip, Head: head}
	if got := history.FindBase(t.Context(), r.root, ""); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if err := history.FindBase(t.Context(), r.root, "mian").Err(); err == nil {
		t.Error("an unknown ref gave no error")
	}
}

func TestNoCommits(t *testing.T) {
	_, h := emptyRepo(t).open()
	if _, err := h.Before(); !errors.Is(err, history.ErrNoCommits) {
		t.Errorf("got %v, want %v", err, history.ErrNoCommits)
	}
}

func TestGap(t *testing.T) {
	r := topicRepo(t)
	expect := func(r repo, want string) {
		t.Helper()
		_, h := r.open()
		if got := h.Gap(); !strings.Contains(got, want) {
			t.Errorf("got the gap %q, want %q", got, want)
		}
	}
	if _, h := r.open(); h.Gap() != "" {
		t.Errorf("a whole history has the gap %q", h.Gap())
	}

	r.commit("Work")
	clone := repo{t: t, root: t.TempDir()}
	r.git("clone", "--no-local", "--depth=1", r.root, clone.root)
	expect(clone, "shallow clone")

	r.git("branch", "-m", "main", "stable")
	expect(r, "no default branch")

	r.git("update-ref", "refs/remotes/upstream/main", "stable")
	if _, h := r.open(); h.Gap() != "" || h.Base().Ref != "upstream/main" {
		t.Errorf("with another remote, got the base %q and the gap %q", h.Base().Ref, h.Gap())
	}

	r.git("update-ref", "-d", "refs/remotes/upstream/main")
	r.git("branch", "-D", "stable")
	if _, h := r.open(); h.Gap() != "" {
		t.Errorf("the only branch has the gap %q", h.Gap())
	}
}

func TestWhatBecameOfARecord(t *testing.T) {
	const unrelated = "# Sign releases\n\nStatus: Accepted\n\nEvery archive carries a signature from the build.\n"
	retitled := strings.Replace(queueText, "Use a queue", "Jobs", 1)
	for _, test := range []struct {
		name, path, text string
		same, kept       bool
	}{
		{name: "untouched", path: queuePath, text: queueText, same: true, kept: true},
		{name: "rewritten", path: queuePath, text: unrelated, same: true},
		{name: "archived", path: "docs/adr/archive/ADR-1-queue.md", text: queueText, same: true},
		{name: "renamed", path: "docs/adr/ADR-1-jobs.md", text: queueText, same: true},
		{name: "renumbered", path: "docs/adr/ADR-3-queue.md", text: queueText, same: true},
		{name: "retitled", path: "docs/adr/ADR-3-queue.md", text: retitled, same: true},
		{name: "number reused", path: "docs/adr/ADR-1-sign.md", text: unrelated},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := topicRepo(t)
			r.git("rm", queuePath)
			r.write(test.path, test.text)
			today, h := r.open()
			past, err := h.Before()
			if err != nil {
				t.Fatal(err)
			}
			old, now := past.At(queuePath), today.At(test.path)
			if old == nil || now == nil {
				t.Fatalf("got the records %v and %v, want both", old, now)
			}
			if got := past.Now(old) == now && past.Was(now) != nil; got != test.same {
				t.Errorf("paired is %t, want %t", got, test.same)
			}
			if got := past.Kept(old); got != test.kept {
				t.Errorf("Kept is %t, want %t", got, test.kept)
			}
			if got, want := h.Adds(), test.path != queuePath; got != want {
				t.Errorf("Adds is %t, want %t", got, want)
			}
		})
	}
}

func TestChangedSeesCommittedDeletedAndUntrackedFiles(t *testing.T) {
	r := topicRepo(t)
	r.write("committed.txt", "new\n")
	r.commit("Add a file")
	r.git("rm", cachePath)
	r.write("untracked.txt", "new\n")

	_, h := r.open()
	got, err := h.Changed()
	want := []string{"committed.txt", cachePath, "untracked.txt"}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v and %v, want %v", got, err, want)
	}
}

func TestWaives(t *testing.T) {
	r := topicRepo(t)
	r.commit("Tidy\n\nadrvet:ignore required-record only a typo\nadrvet:ignore frozen")
	_, h := r.open()
	for rule, want := range map[string]bool{
		"required-record": true,
		"required":        false,
		"frozen":          false, // it gives no reason
	} {
		if got, err := h.Waives(rule); err != nil || got != want {
			t.Errorf("%s: got %t and %v, want %t", rule, got, err, want)
		}
	}
}

func TestDeletions(t *testing.T) {
	r := topicRepo(t)
	r.git("checkout", "main")
	r.git("rm", cachePath)
	r.commit("Drop a record")

	_, h := r.open()
	got, err := h.Deletions()
	want := []history.Deletion{{Path: cachePath, Commit: r.git("rev-parse", "--short", "HEAD")}}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v and %v, want %v", got, err, want)
	}
}

// Records from one template share most of their text, so a kept title outweighs a kept number.
func TestARenumberedRecordIsNotTakenForItsReplacement(t *testing.T) {
	const renumbered, replacement = "docs/adr/ADR-3-queue.md", "docs/adr/ADR-1-stack.md"
	r := topicRepo(t)
	r.git("rm", queuePath)
	r.write(renumbered, strings.Replace(queueText, "Jobs", "Tasks", 1))
	r.write(replacement, strings.Replace(queueText, "Use a queue", "Use a stack", 1))
	today, h := r.open()
	past, err := h.Before()
	if err != nil {
		t.Fatal(err)
	}
	if got := past.Now(past.At(queuePath)); got != today.At(renumbered) {
		t.Errorf("since the base, it became %v", got)
	}
	numbers, err := h.Numbers()
	if err != nil {
		t.Fatal(err)
	}
	got := numbers.Fate(today.Logs[0], records.Ref{Number: "1"}, "").Renumbered
	if !slices.Equal(got, []*records.Record{today.At(renumbered)}) {
		t.Errorf("in all history, it became %v", got)
	}
}

func TestTreeOfABareRepository(t *testing.T) {
	r := topicRepo(t)
	pinned := r.git("rev-parse", "HEAD")
	r.git("rm", cachePath)
	r.commit("Drop a record")
	bare := t.TempDir()
	r.git("clone", "--bare", r.root, bare)

	tree, err := history.ReadTree(t.Context(), bare, pinned)
	if err != nil {
		t.Fatal(err)
	}
	for range 2 { // it can be read again once it is closed
		if got := records.Discover(tree.Source).At(cachePath); got == nil || got.File.Text != cacheText {
			t.Errorf("got %v, want the record as it was", got)
		}
		if err := tree.Close(); err != nil {
			t.Error(err)
		}
	}
	if tree.Gone(cachePath) || !tree.Gone("README.md") {
		t.Error("Gone disagrees with the commit")
	}
	for _, unknown := range []string{"0123abc", "--help"} {
		if _, err := history.ReadTree(t.Context(), bare, unknown); err == nil {
			t.Errorf("read the commit %s", unknown)
		}
	}
}
