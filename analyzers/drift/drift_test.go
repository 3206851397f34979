package drift_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/analyzers/drift"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/engine/checktest"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/git"
)

const (
	record = "docs/adr/0001-queue.md"
	header = "# 1. Queue\n\nStatus: Accepted\n\n## Decision\n\n"
	code   = `
-- app/jobs/queue.go --
package jobs

func EnqueueOnce() {}

func Drain() {}
-- app/jobs/queue_test.go --
package jobs

func fakeClock() {}
-- tools/retry.py --
def retry_later(job):
    return job
-- Makefile --
all:
`
	// Steps, each of which is a commit. The comment of the archive is git commands, then the message.
	dropFunction = "-- app/jobs/queue.go --\npackage jobs\n\nfunc Drain() {}\n"
	dropFile     = "rm tools/retry.py\n"
	moveFolder   = "mv app/jobs app/work\n"

	lostFunction = "ADR-0001 names EnqueueOnce, which commit C removed from app/jobs/queue.go"
	lostFile     = "ADR-0001 names tools/retry.py, which commit C deleted"
)

func rewrite(body string) string { return "-- " + record + " --\n" + header + body + "\n" }

type testCase struct {
	name  string
	body  string // of the record
	steps []string
	want  string // the messages, one a line
}

func steps(each ...string) []string { return each }

func TestFires(t *testing.T) {
	runCases(t, []testCase{
		{"function", "Call `EnqueueOnce`.", steps(dropFunction), lostFunction},
		{"qualified call", "Call `jobs.EnqueueOnce(job)`.", steps(dropFunction), lostFunction},
		{"file", "See `tools/retry.py:2`.", steps(dropFile), lostFile},
		{
			"one finding for a commit", "See `tools/retry.py`.\n\nCall `retry_later`, and `retry_later`.",
			steps(dropFile), lostFile + "; also gone: retry_later",
		},
		{
			"one for each commit", "Call `EnqueueOnce` and `tools/retry.py`.",
			steps(dropFile, dropFunction), lostFunction + "\n" + lostFile,
		},
		{
			"link", "See [this](../../tools/retry.py#L2).", steps(dropFile),
			"ADR-0001 names ../../tools/retry.py, which commit C deleted",
		},
		{"folder", "See `app/jobs/`.", steps(moveFolder), "ADR-0001 names app/jobs, which commit C renamed to app/work"},
		{
			"short path", "See `jobs/queue.go`.", steps(moveFolder),
			"ADR-0001 names jobs/queue.go, which commit C renamed to app/work/queue.go",
		},
		{
			"renamed twice", "See `app/jobs/queue.go`.", steps(moveFolder, "mv app/work app/tâches\n"),
			"ADR-0001 names app/jobs/queue.go, which commit C renamed to app/tâches/queue.go",
		},
		{
			"record edited elsewhere since", "Call `EnqueueOnce`.",
			steps(dropFunction, rewrite("Call\n`EnqueueOnce`.\n\nBe quick.")), lostFunction,
		},
		{
			"record moved since", "Call `EnqueueOnce`.",
			steps(dropFunction, "mv "+record+" docs/adr/0001-jobs.md\n"), lostFunction,
		},
		{"another item tells of removal", "- `EnqueueOnce`\n- The cron job was removed.", steps(dropFunction), lostFunction},
		{"commit cites another record", "Call `EnqueueOnce`.", steps("As ADR-12 says\n" + dropFunction), lostFunction},
		{"left in a document", "Call `EnqueueOnce`.", steps(dropFunction + "-- NOTES.md --\nEnqueueOnce\n"), lostFunction},
	})
}

func TestSilent(t *testing.T) {
	const amends = "-- docs/adr/0002-more.md --\n# 2. More\n\nStatus: Accepted\n\nAmends: ADR-1\n"
	runCases(t, []testCase{
		{name: "never existed", body: "Call `EnqueueTwice` in `app/plan/next.go`.", steps: steps(dropFunction)},
		{name: "not in backticks", body: "Call EnqueueOnce.\n\n```\n`EnqueueOnce`\n```", steps: steps(dropFunction)},
		{name: "only changed", body: "See `app/jobs/queue.go`.", steps: steps(dropFunction)},
		{name: "written later", body: "Be quick.", steps: steps(dropFunction, rewrite("Call `EnqueueOnce`."))},
		{name: "context", body: "## Context\n\n### Today\n\nWe call `EnqueueOnce`.", steps: steps(dropFunction)},
		{name: "tells of removal", body: "Call `EnqueueOnce`.\n\n`EnqueueOnce` is legacy.", steps: steps(dropFunction)},
		{name: "list of removals", body: "We remove these:\n\n- `Drain`\n- `EnqueueOnce`", steps: steps(dropFunction)},
		{name: "commit cites it", body: "Call `EnqueueOnce`.", steps: steps("As ADR-1 allows\n" + dropFunction)},
		{
			name: "commit edits it", body: "Call `EnqueueOnce`.",
			steps: steps(dropFunction + rewrite("Call `EnqueueOnce`.\n\nBe quick.")),
		},
		{
			name: "amendment since", body: "Call `EnqueueOnce`.",
			steps: steps(dropFunction, rewrite("Call `EnqueueOnce`.\n\n## Amendment\n\nRepeats are fine.")),
		},
		{name: "amended by another", body: "Call `EnqueueOnce`.", steps: steps(dropFunction, amends)},
		{name: "no inner slash", body: "See `Makefile` and `tools/`.", steps: steps("rm Makefile tools/retry.py\n")},
		{name: "ignored", body: "See `tools/retry.py`.", steps: steps(dropFile + "-- .gitignore --\n*.py\n")},
		{name: "restored", body: "See `tools/retry.py`.", steps: steps(dropFile, "-- tools/retry.py --\npass\n")},
		{name: "declared in a test", body: "Use `fakeClock`.", steps: steps("rm app/jobs/queue_test.go\n")},
		{name: "still in use", body: "Call `EnqueueOnce`.", steps: steps(dropFunction + "-- a.go --\nq.EnqueueOnce()\n")},
		{name: "declaration moved", body: "Call `EnqueueOnce`.", steps: steps(moveFolder)},
		{
			name: "not in force", body: "Call `EnqueueOnce`.",
			steps: steps(dropFunction, strings.Replace(rewrite("Call `EnqueueOnce`."), "Accepted", "Deprecated", 1)),
		},
	})
}

// runCases makes each case's commits on a branch, where all of history must show what the branch does.
func runCases(t *testing.T, cases []testCase) {
	t.Helper()
	for _, test := range cases {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			root := start(t, test.body)
			runGit(t, root, "switch", "-c", "work")
			for _, step := range test.steps {
				apply(t, root, step)
			}
			for _, settings := range []scope.Settings{{}, {AllHistory: true}} {
				if got := messages(t, root, settings); got != test.want {
					t.Errorf("with AllHistory %v:\ngot  %s\nwant %s", settings.AllHistory, got, test.want)
				}
			}
		})
	}
}

func TestUncommittedEditsCountOnlyWhenAskedFor(t *testing.T) {
	root := start(t, "See `tools/retry.py`.")
	if err := os.Remove(filepath.Join(root, "tools", "retry.py")); err != nil {
		t.Fatal(err)
	}
	if got := messages(t, root, scope.Settings{}); got != "" {
		t.Errorf("a plain check gave %q", got)
	}
	const want = "ADR-0001 names tools/retry.py, which an uncommitted edit deleted"
	if got := messages(t, root, scope.Settings{Uncommitted: true}); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func start(t *testing.T, body string) string {
	t.Helper()
	return checktest.Commit(t, txtar.Parse([]byte(code+rewrite(body))).Files)
}

// apply commits one step.
func apply(t *testing.T, root, step string) {
	t.Helper()
	archive := txtar.Parse([]byte(step))
	message := "Change things"
	for line := range strings.Lines(string(archive.Comment)) {
		if strings.HasPrefix(line, "rm ") || strings.HasPrefix(line, "mv ") {
			runGit(t, root, strings.Fields(line)...)
		} else {
			message = line
		}
	}
	for _, f := range archive.Files {
		name := filepath.Join(root, f.Name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, f.Data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	runGit(t, root, "add", "-A")
	runGit(t, root, "commit", "-m", message)
}

func runGit(t *testing.T, root string, args ...string) {
	t.Helper()
	author := strings.Fields("-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false")
	if _, err := git.Run(t.Context(), root, append(author, args...)...); err != nil {
		t.Fatal(err)
	}
}

var commitID = regexp.MustCompile(`commit [0-9a-f]{9}\b`)

func messages(t *testing.T, root string, settings scope.Settings) string {
	t.Helper()
	opts := check.Options{Settings: settings, Rules: []*analysis.Analyzer{drift.Analyzer}}
	res, err := check.Run(t.Context(), checktest.Open(t, root), opts)
	if err != nil {
		t.Fatal(err)
	}
	lines := res.Notes
	for _, f := range res.Findings {
		lines = append(lines, commitID.ReplaceAllString(f.Message, "commit C"))
	}
	return strings.Join(lines, "\n")
}
