package lsp_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/adrvet/adrvet/internal/frontend/lsp"
	"github.com/adrvet/adrvet/internal/git"
)

func (c *client) git(args string) {
	c.t.Helper()
	const author = "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false "
	_, err := git.Run(c.t.Context(), c.root, strings.Fields(author+args)...)
	c.must(err)
}

func refused(t *testing.T, m message, code int64) {
	t.Helper()
	if m.Error == nil || m.Error.Code != code {
		t.Errorf("got the result %s and the error %v, want code %d", m.Result, m.Error, code)
	}
}

func TestMalformedMessages(t *testing.T) {
	c := start(t, commitProject(t))
	for body, code := range map[string]int64{
		``:                                    jsonrpc2.CodeParseError,
		`{"id": 1, "method"`:                  jsonrpc2.CodeParseError,
		`null`:                                jsonrpc2.CodeInvalidRequest,
		`[1]`:                                 jsonrpc2.CodeInvalidRequest,
		`{"id": {}, "method": "shutdown"}`:    jsonrpc2.CodeInvalidRequest,
		`{"id": 1, "method": "no/suchThing"}`: jsonrpc2.CodeMethodNotFound,
	} {
		c.writeFrame(body)
		refused(t, c.answer(), code)
	}
	refused(t, c.ask("textDocument/hover", "here"), jsonrpc2.CodeInvalidParams)
	c.notify("$/custom", nil)
	c.notify("textDocument/didOpen", object{"textDocument": 7})
	c.notify("textDocument/didOpen", nil)
	c.edit("never-opened.py", "# ADR-9")
	c.close("never-opened.py")
	fmt.Fprint(c.out, "noise\r\n\r\nContent-Length: many\r\n\r\n{}")

	c.open("jobs.py", "# ADR-9\n")
	c.await("jobs.py", "citation-missing 0:2-7")
}

func TestLifecycle(t *testing.T) {
	root := commitProject(t)
	c := connect(t, root)
	refused(t, c.ask("shutdown", nil), -32002)
	c.notify("exit", nil)
	if err := <-c.ended; err == nil {
		t.Error("exit without shutdown is no failure")
	}

	c = start(t, root)
	if m := c.ask("shutdown", nil); string(m.Result) != "null" {
		t.Errorf("shutdown gave %s, %v", m.Result, m.Error)
	}
	refused(t, c.ask("textDocument/hover", c.at("jobs.py", 0, 0)), jsonrpc2.CodeInvalidRequest)
	c.notify("exit", nil)
	c.must(<-c.ended)
}

func TestRangedChange(t *testing.T) {
	c := start(t, commitProject(t))
	c.open("jobs.py", "# 😀 ADR-3\n")
	digit := object{"start": object{"line": 0, "character": 9}, "end": object{"line": 0, "character": 10}}
	c.notify("textDocument/didChange", object{
		"textDocument":   c.document("jobs.py"),
		"contentChanges": []object{{"range": digit, "text": "99"}},
	})
	c.await("jobs.py", "citation-missing 0:5-11")
}

func TestFilesOfNoRepository(t *testing.T) {
	c := start(t, commitProject(t))
	stray := filepath.Join(t.TempDir(), "notes.txt")
	c.must(os.Symlink(filepath.Dir(stray), filepath.Join(c.root, "out")))
	c.writeFile("scratch/try.py", "# ADR-1\n")
	for _, name := range []string{
		"untitled:Untitled-1", "", "file://", "https://example.com/a.py", "file://" + stray,
		string(c.uri("out/notes.txt")),
		string(c.uri("scratch/try.py")), // which git ignores
	} {
		document := object{"uri": name, "text": "# ADR-1\n"}
		c.notify("textDocument/didOpen", object{"textDocument": document})
		m := c.ask("textDocument/hover", object{"textDocument": document, "position": object{"line": 0, "character": 3}})
		if m.Error == nil && string(m.Result) != "null" {
			t.Errorf("%q has the hover %s", name, m.Result)
		}
	}
	c.open("track.py", "# ADR-1\n")
	c.await("track.py", "citation-stale 0:2-7")
	for path, diagnostics := range c.diagnostics {
		if path != "track.py" && len(diagnostics) > 0 {
			t.Errorf("%s has %v", path, diagnostics)
		}
	}
}

func TestLinkedRecordIsNotReadOutside(t *testing.T) {
	c := start(t, commitProject(t))
	private := filepath.Join(t.TempDir(), "private.md")
	c.must(os.WriteFile(private, []byte("# 4. Private title\n\nStatus: Accepted\n"), 0o666))
	c.must(os.Symlink(private, filepath.Join(c.root, "docs/adr/0004-link.md")))
	c.open("jobs.py", "# ADR-4\n")
	if text := c.hover("jobs.py", 0, 3); strings.Contains(text, "Private") || !strings.Contains(text, "unreadable") {
		t.Errorf("the hover is %q", text)
	}
}

func TestRepositoryOpenedThroughLink(t *testing.T) {
	root := commitProject(t)
	link := filepath.Join(t.TempDir(), "my shop é")
	c := start(t, link)
	c.must(os.Symlink(root, link))
	c.open("jobs.py", "# ADR-3\n")
	equal(t, c.locations("textDocument/definition", c.at("jobs.py", 0, 3)), queueRecord+" 0:0-20")
}

// The editor says nothing of any of these changes.
func TestLogChangesOnDisk(t *testing.T) {
	c := start(t, commitProject(t))
	c.open("jobs.py", "# ADR-3\n# ADR-4\n")
	c.await("jobs.py", "citation-missing 1:2-7")

	c.writeFile("docs/adr/0004-new.md", "# 4. New\n\nStatus: Accepted\n")
	c.await("jobs.py")
	c.writeFile(queueRecord, rejected(c.read(queueRecord)))
	contains(t, c.hover("jobs.py", 0, 3), "rejected")
	c.await("jobs.py", "citation-stale 0:2-7")
	c.writeFile(queueRecord, "---\nstatus: [\n")
	c.writeFile("docs/adr/adr.yaml", "lint: [")
	contains(t, c.hover("jobs.py", 0, 3), "unreadable")

	c.must(os.RemoveAll(filepath.Join(c.root, "docs")))
	if text := c.hover("jobs.py", 0, 3); text != "" {
		t.Errorf("a deleted record has the hover %q", text)
	}
	c.git("checkout .")
	c.await("jobs.py", "citation-missing 1:2-7")

	c.must(os.RemoveAll(c.root))
	if text := c.hover("jobs.py", 0, 3); text != "" {
		t.Errorf("a deleted repository has the hover %q", text)
	}
}

func TestBranchSwitch(t *testing.T) {
	c := start(t, commitProject(t))
	accepted := c.read(queueRecord)
	c.git("switch -c other")
	c.writeFile(queueRecord, rejected(accepted))
	c.git("commit -am reject")
	c.git("switch main")

	c.open("jobs.py", "# ADR-3\n")
	c.open(queueRecord, accepted)
	c.await("jobs.py")
	c.git("switch other") // and the editor has yet to reload the record
	c.await("jobs.py", "citation-stale 0:2-7")

	c.edit(queueRecord, accepted+"\nAn unsaved edit outweighs the disk.\n")
	c.await("jobs.py")
}

func TestAnswerHasTheIDOfItsRequest(t *testing.T) {
	for _, id := range []string{`-1`, `0`, `"-1"`, `9007199254740993`} {
		body := `{"jsonrpc": "2.0", "id": ` + id + `, "method": "initialize", "params": {}}`
		in := strings.NewReader(fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body))
		var out strings.Builder
		if err := lsp.Serve(t.Context(), in, &out, lsp.Options{}); err != nil {
			t.Fatal(err)
		}
		contains(t, out.String(), `"id":`+id+`,"result":`)
	}
}

func TestLoneCarriageReturnEndsALine(t *testing.T) {
	c := start(t, commitProject(t))
	c.open("jobs.py", "x = 1\r# é ADR-9\n# ADR-3\r\n# ADR-8\n")
	c.await("jobs.py", "citation-missing 1:4-9", "citation-missing 3:2-7")
	equal(t, c.locations("textDocument/definition", c.at("jobs.py", 2, 3)), queueRecord+" 0:0-20")
}
