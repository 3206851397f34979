package mcp_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/analyzers"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/engine/checktest"
	"github.com/adrvet/adrvet/internal/frontend/mcp"
)

const project = `
-- docs/adr/0001-poll.md --
# 1. Poll the carriers

Status: Superseded by ADR-2
-- docs/adr/0002-webhooks.md --
# 2. Take webhooks

Status: Accepted

## Decision

Carriers call us.
-- docs/adr/0003-queue.md --
# 3. Use a job queue

Status: Accepted
-- jobs.py --
# ADR-3
-- track.py --
# ADR-1
`

type arguments = map[string]any

func commitProject(t *testing.T) string {
	return workspace.Real(checktest.Commit(t, txtar.Parse([]byte(project)).Files))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// serve starts a server, and returns the client's ends of its pipes.
func serve(t *testing.T, root string) (io.ReadCloser, io.WriteCloser) {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	opts := mcp.Options{Workspace: workspace.Workspace{Dir: root}, Rules: analyzers.All()}
	ended := make(chan error)
	go func() {
		err := mcp.Serve(context.WithoutCancel(t.Context()), serverIn, serverOut, opts)
		serverOut.Close()
		ended <- err
	}()
	t.Cleanup(func() {
		clientOut.Close()
		must(t, <-ended)
	})
	return clientIn, clientOut
}

// connect returns a function that calls a tool, and requires its text to match. A failure's begins "failed: ".
func connect(t *testing.T, root string) func(tool string, args arguments, pattern string) string {
	in, out := serve(t, root)
	client := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil)
	server, err := client.Connect(t.Context(), &sdk.IOTransport{Reader: in, Writer: out}, nil)
	must(t, err)
	return func(tool string, args arguments, pattern string) string {
		t.Helper()
		result, err := server.CallTool(t.Context(), &sdk.CallToolParams{Name: tool, Arguments: args})
		must(t, err)
		text := result.Content[0].(*sdk.TextContent).Text
		if result.IsError {
			text = "failed: " + text
		}
		if !regexp.MustCompile("(?s)" + pattern).MatchString(text) {
			t.Errorf("%s %v does not match %q:\n%.2000s", tool, args, pattern, text)
		}
		return text
	}
}

func TestTools(t *testing.T) {
	root := commitProject(t)
	call := connect(t, root)
	call("why", arguments{"paths": []string{"track.py", filepath.Join(root, "jobs.py:1")}}, `Take webhooks.*job queue`)
	call("show", arguments{"id": "2"}, `^ADR-0002 .*\n  > Carriers call us.\n$`)
	call("search", arguments{"query": "carrier webhook"}, `^ADR-0002 .*Carriers call us.*\nADR-0001 `)
	call("search", arguments{"query": "carrier", "limit": 1}, `the best 1 of 2 records`)
	call("search", arguments{"query": "zebra"}, `^note: no record`)
	call("try", arguments{"lines": []string{"forbid file jobs.py"}}, `^broken +forbid file jobs.py\n +jobs.py:1:`)
	call("suggest", arguments{"records": []string{"2"}}, `^Nothing to suggest`)
	call("check", arguments{}, `^track.py:1:3: .*citation-stale`)
	call("check", arguments{"paths": []string{"jobs.py"}}, `0 errors, 0 warnings`)
}

func TestBadArguments(t *testing.T) {
	call := connect(t, commitProject(t))
	call("why", arguments{"paths": []string{}}, `^failed: paths is empty`)
	call("why", arguments{"paths": "jobs.py"}, `^failed: .*paths`)
	call("show", arguments{"id": "9"}, `^failed: there is no record 9`)
	call("suggest", arguments{"records": []string{"9"}}, `^failed: there is no record 9`)
	call("search", arguments{"query": " ? "}, `^failed: there are no words`)
	call("search", arguments{"query": "job", "limit": -1}, `^failed: .*limit`)
	call("check", arguments{"fix": true}, `^failed: .*fix`)
}

func TestPathsAreConfined(t *testing.T) {
	root := commitProject(t)
	other := commitProject(t)
	must(t, os.Symlink(other, filepath.Join(root, "folder")))
	must(t, os.Symlink(filepath.Join(other, "jobs.py"), filepath.Join(root, "file.py")))
	relative, err := filepath.Rel(root, other)
	must(t, err)

	call := connect(t, root)
	const refused = `^failed: .* is outside the repository`
	for _, path := range []string{other, relative, "..", "folder", "folder/jobs.py", "folder/absent", "file.py"} {
		call("why", arguments{"paths": []string{"jobs.py", path}}, refused)
		call("why", arguments{"paths": []string{path + ":1"}}, refused)
		call("check", arguments{"paths": []string{path}}, refused)
		call("check", arguments{"paths": []string{path + "/..."}}, refused)
		call("show", arguments{"id": path}, refused)
	}
}

func TestAnswersFollowTheDisk(t *testing.T) {
	root := commitProject(t)
	call := connect(t, root)
	call("show", arguments{"id": "3"}, `accepted`)

	long := "# 3. Queue\x1b[2J\n\nStatus: Rejected\n\n" + strings.Repeat("é é é\n", 50_000) + "The end.\n"
	must(t, os.WriteFile(filepath.Join(root, "docs/adr/0003-queue.md"), []byte(long), 0o666))
	text := call("show", arguments{"id": "3"}, `rejected.*bytes are left out.*The end`)
	if len(text) > 40_000 || strings.Contains(text, "\x1b") {
		t.Errorf("the answer has %d bytes, or a control character", len(text))
	}

	must(t, os.RemoveAll(filepath.Join(root, "docs")))
	call("show", arguments{"id": "3"}, `^failed: found no decision records`)
}

func TestMalformedLines(t *testing.T) {
	in, out := serve(t, commitProject(t))
	answers := bufio.NewScanner(in)
	const ping = `{"jsonrpc": "2.0", "id": 1, "method": "ping"}`
	for _, step := range []struct{ line, want string }{
		{line: `{"jsonrpc": "2.0", "id"`, want: `-32700`},
		{line: ping + " and more", want: `-32700`},
		{line: `[]`, want: `-32600`},
		{line: `null`, want: `-32600`},
		{line: `{"id": 1, "method": "ping"}`, want: `-32600`},
		{line: "\r\n" + ping + "\r", want: `"result"`},
	} {
		fmt.Fprintln(out, step.line)
		if !answers.Scan() || !strings.Contains(answers.Text(), step.want) {
			t.Fatalf("%q was answered %q, want %s", step.line, answers.Text(), step.want)
		}
	}
}
