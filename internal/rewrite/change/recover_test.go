package change

import (
	"context"
	"errors"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/source"
)

// A tripwire is a context that calls a function when a commit reaches one of its steps.
type tripwire struct {
	context.Context
	left int
	trip func() error
}

func (w *tripwire) Err() error {
	w.left--
	if w.left == -1 {
		return w.trip()
	}
	return nil
}

// steps is how often the commit of [planned] looks at its context: five phases of three files.
const steps = 15

// killed returns a copy of the folder as a kill at one step would leave it, and its contents before the write.
func killed(t *testing.T, step int) (copied string, before map[string]string) {
	t.Helper()
	root, p := planned(t)
	before = contents(t, root)
	copied = t.TempDir()
	snap := func() error { return os.CopyFS(copied, os.DirFS(root)) }
	must(t, p.Commit(&tripwire{Context: t.Context(), left: step, trip: snap}))
	return copied, before
}

func recovered(t *testing.T, root string) (said string) {
	t.Helper()
	must(t, Recover(t.Context(), root, func(note string) { said = note }))
	return said
}

func TestFailureAtAnyStepIsUndone(t *testing.T) {
	for step := range steps {
		root, p := planned(t)
		before := contents(t, root)
		fail := func() error { return errors.New("disk full") }
		err := p.Commit(&tripwire{Context: t.Context(), left: step, trip: fail})
		if err == nil || err.Error() != "disk full; nothing was changed" {
			t.Errorf("step %d: got error %v", step, err)
		}
		if after := contents(t, root); !maps.Equal(before, after) {
			t.Errorf("step %d left %q", step, after)
		}
	}
}

func TestKillAtAnyStepIsUndone(t *testing.T) {
	for step := range steps {
		root, before := killed(t, step)
		for _, file := range tree.List(t.Context(), root).Files {
			if strings.Contains(file, ".adrvet") {
				t.Errorf("step %d: %s would be scanned", step, file)
			}
		}
		if said := recovered(t, root); !strings.HasSuffix(said, "now undone") {
			t.Errorf("step %d: said %q", step, said)
		}
		if after := contents(t, root); !maps.Equal(before, after) {
			t.Errorf("step %d left %q", step, after)
		}
		if said := recovered(t, root); said != "" {
			t.Errorf("step %d: the command after that said %q", step, said)
		}
	}
}

func TestKillAfterTheLastStepIsFinished(t *testing.T) {
	root, _ := killed(t, steps-1)
	log, err := os.OpenFile(root+"/"+journalName, os.O_WRONLY|os.O_APPEND, 0)
	must(t, err)
	must(t, writeDurably(log, []byte(doneMark)), log.Close())
	if said := recovered(t, root); !strings.HasSuffix(said, "now finished") {
		t.Errorf("said %q", said)
	}
	whole, p := planned(t)
	must(t, p.Commit(t.Context()))
	if got := contents(t, root); !maps.Equal(got, contents(t, whole)) {
		t.Errorf("got %q", got)
	}
}

func TestRecoveryKeepsLaterWork(t *testing.T) {
	root, want := killed(t, steps-1)
	must(t, os.WriteFile(root+"/a", []byte("theirs"), 0o600))
	want["a"] = "theirs"
	if said := recovered(t, root); !strings.Contains(said, "except in a,") {
		t.Errorf("said %q", said)
	}
	if got := contents(t, root); !maps.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestFileSavedWhileStagingIsKept(t *testing.T) {
	root, p := planned(t)
	want := contents(t, root)
	want["b"] = "theirs"
	save := func() error { return os.WriteFile(root+"/b", []byte("theirs"), 0o600) }
	err := p.Commit(&tripwire{Context: t.Context(), left: 2, trip: save})
	if got := contents(t, root); err == nil || !maps.Equal(got, want) {
		t.Errorf("got error %v and files %q", err, got)
	}
}

func TestMovedFileSavedAtAnyStepIsKept(t *testing.T) {
	saves := map[string]func(file string) error{
		"in place": func(file string) error { return os.WriteFile(file, []byte("theirs"), 0o600) },
		"by a rename": func(file string) error {
			return errors.Join(os.WriteFile(file+"~", []byte("theirs"), 0o600), os.Rename(file+"~", file))
		},
	}
	for how, save := range saves {
		for step := range steps {
			root, p := planned(t)
			err := p.Commit(&tripwire{Context: t.Context(), left: step, trip: func() error { return save(root + "/b") }})
			if got := contents(t, root); got["b"] != "theirs" {
				t.Errorf("saved %s at step %d: got error %v and files %q", how, step, err, got)
			}
		}
	}
}

func TestUnknownJournalIsLeftAlone(t *testing.T) {
	for _, text := range []string{
		"notes\n",
		`{"adrvet_journal":2}` + "\n",
		`{"adrvet_journal":1,"steps":[{"target":"../a"}]}` + "\n",
	} {
		root := t.TempDir()
		must(t, os.WriteFile(root+"/"+journalName, []byte(text), 0o600))
		if err := Recover(t.Context(), root, nil); !errors.Is(err, errNotJournal) || !hasJournal(root) {
			t.Errorf("%q: got error %v", text, err)
		}
	}
}

func TestSave(t *testing.T) {
	root := t.TempDir()
	addLine := func(old *source.File) ([]byte, error) { return []byte(old.Text + "line\n"), nil }
	must(t, Save(t.Context(), root, "out/log", addLine, nil), Save(t.Context(), root, "out/log", addLine, nil))

	refuse := func(*source.File) ([]byte, error) { return nil, errors.New("not ours") }
	if Save(t.Context(), root, "out/log", refuse, nil) == nil || Save(t.Context(), root, "out", addLine, nil) == nil {
		t.Error("a file that was not recognised, or a folder, was overwritten")
	}
	if got := contents(t, root); !maps.Equal(got, map[string]string{"out": "/", "out/log": "line\nline\n"}) {
		t.Errorf("got %q", got)
	}
}
