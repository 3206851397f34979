package hook_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/adrvet/adrvet/analyzers"
	"github.com/adrvet/adrvet/internal/command/checking"
	"github.com/adrvet/adrvet/internal/command/hook"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/engine/checktest"
	"github.com/adrvet/adrvet/internal/git"
)

func toolEvent(root, tool, file string) string {
	return fmt.Sprintf(`{"hook_event_name": "PostToolUse", "cwd": %q, "tool_name": %q, "tool_input": {"file_path": %q}}`,
		root, tool, filepath.Join(root, file))
}

// answer returns Claude's reply to an event. The process is elsewhere, so the event's own folder must count.
func answer(tb testing.TB, event string) []byte {
	tb.Helper()
	agent, err := hook.Named("claude")
	if err != nil {
		tb.Fatal(err)
	}
	opts := hook.Options{Program: "adrvet", Workspace: workspace.Workspace{Dir: os.TempDir()}, Rules: analyzers.All()}
	reply, err := agent.Answer(tb.Context(), strings.NewReader(event), opts)
	if err != nil {
		tb.Fatal(err)
	}
	return reply
}

func TestAMessageKeepsToTheLimit(t *testing.T) {
	root := t.TempDir()
	files := map[string]string{"jobs.py": strings.Repeat("eval(job)\n", 500)}
	for n := 1; n <= 60; n++ {
		files[fmt.Sprintf("docs/adr/%04d-rule.md", n)] = fmt.Sprintf(
			"# %d. %s\n\nStatus: Accepted\n\n## Decision\n\n%[2]s\n\n```adrvet\nforbid text \"eval(\" in jobs.py\n```\n",
			n, strings.Repeat("決定 <b> ", 80))
	}
	if err := os.MkdirAll(filepath.Join(root, "docs/adr"), 0o777); err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := git.Run(t.Context(), root, "init", "-q"); err != nil {
		t.Fatal(err)
	}

	stop := fmt.Sprintf(`{"hook_event_name": "Stop", "cwd": %q}`, root)
	for _, event := range []string{toolEvent(root, "Read", "jobs.py"), toolEvent(root, "Edit", "jobs.py"), stop} {
		var reply struct {
			Reason             string
			HookSpecificOutput struct{ AdditionalContext string }
		}
		if err := json.Unmarshal(answer(t, event), &reply); err != nil {
			t.Fatal(err)
		}
		text := reply.Reason + reply.HookSpecificOutput.AdditionalContext
		if len(text) > 6000 || strings.Contains(text, "<") || !strings.Contains(text, "` shows") {
			t.Errorf("want at most 6,000 bytes, no tag, and the way to the rest; got %d:\n%s", len(text), text)
		}
	}
}

// BenchmarkHook compares a hook on the file ADRVET_FILE with a check of the repository ADRVET_CHECKOUT.
func BenchmarkHook(b *testing.B) {
	root := os.Getenv("ADRVET_CHECKOUT")
	file := os.Getenv("ADRVET_FILE")
	if root == "" || file == "" {
		b.Skip("set ADRVET_CHECKOUT to the absolute path of a repository, and ADRVET_FILE to a path in it")
	}
	b.Run("check", func(b *testing.B) {
		for b.Loop() {
			_, err := checking.Run(b.Context(), checktest.Open(b, root), checking.Options{Rules: analyzers.All()})
			if err != nil {
				b.Fatal(err)
			}
		}
	})
	for _, tool := range []string{"Read", "Edit"} {
		b.Run(tool, func(b *testing.B) {
			for b.Loop() {
				answer(b, toolEvent(root, tool, file))
			}
		})
	}
}
