package lsp_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/analyzers"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/frontend/lsp"
)

// patience bounds a wait that should end at once.
const patience = 2 * time.Minute

type object = map[string]any

// A message is anything that the server sends.
type message struct {
	ID     *int
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  *jsonrpc2.Error
}

// A client plays the editor.
type client struct {
	t        *testing.T
	root     string
	out      io.Writer
	messages chan message
	ended    chan error // Serve's result
	calls    int

	diagnostics map[string][]protocol.Diagnostic // the latest, by path
}

// connect starts a server, and sends it nothing.
func connect(t *testing.T, root string, others ...*analysis.Analyzer) *client {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	c := &client{
		t:           t,
		root:        root,
		out:         clientOut,
		messages:    make(chan message, 1000),
		ended:       make(chan error, 1),
		diagnostics: map[string][]protocol.Diagnostic{},
	}
	opts := lsp.Options{
		Workspace: workspace.Workspace{Dir: t.TempDir()},
		Rules:     append(analyzers.All(), others...),
	}
	go func() {
		c.ended <- lsp.Serve(context.WithoutCancel(t.Context()), serverIn, serverOut, opts)
		serverOut.Close()
	}()
	go func() {
		defer close(c.messages)
		reader := bufio.NewReader(clientIn)
		for {
			var m message
			if err := (jsonrpc2.VSCodeObjectCodec{}).ReadObject(reader, &m); err != nil {
				return
			}
			c.messages <- m
		}
	}()
	t.Cleanup(func() {
		clientOut.Close()
		for range c.messages { // until the server ends
		}
	})
	return c
}

// start starts a server, and initializes it.
func start(t *testing.T, root string, others ...*analysis.Analyzer) *client {
	c := connect(t, root, others...)
	c.call("initialize", object{"capabilities": object{}}, new(protocol.InitializeResult))
	return c
}

func (c *client) writeFrame(body string) {
	fmt.Fprintf(c.out, "Content-Length: %d\r\n\r\n%s", len(body), body)
}

func (c *client) write(m object) {
	m["jsonrpc"] = "2.0"
	body, err := json.Marshal(m)
	c.must(err)
	c.writeFrame(string(body))
}

func (c *client) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *client) notify(method string, params object) {
	c.write(object{"method": method, "params": params})
}

// next returns the server's next message, and takes note of any diagnostics in it.
func (c *client) next(waitingFor string) message {
	c.t.Helper()
	select {
	case m, ok := <-c.messages:
		if !ok {
			c.t.Fatalf("the server ended before %s", waitingFor)
		}
		if m.Method == "textDocument/publishDiagnostics" {
			var params protocol.PublishDiagnosticsParams
			c.must(protocol.Unmarshal(m.Params, &params))
			if !strings.Contains(string(m.Params), `"diagnostics":[`) {
				c.t.Fatalf("the diagnostics are no list: %s", m.Params)
			}
			c.diagnostics[c.path(params.URI)] = params.Diagnostics
		}
		if strings.Contains(string(m.Params), "internal error") {
			c.t.Fatalf("%s", m.Params)
		}
		return m
	case <-time.After(patience):
		c.t.Fatalf("gave up waiting for %s; the diagnostics are %v", waitingFor, c.diagnostics)
		panic("unreachable")
	}
}

// answer returns the server's next response.
func (c *client) answer() message {
	c.t.Helper()
	for {
		if m := c.next("an answer"); m.Method == "" {
			return m
		}
	}
}

func (c *client) ask(method string, params any) message {
	c.t.Helper()
	c.calls++
	c.write(object{"id": c.calls, "method": method, "params": params})
	return c.answer()
}

func (c *client) call(method string, params object, result any) {
	c.t.Helper()
	m := c.ask(method, params)
	if m.Error != nil {
		c.t.Fatalf("%s: %v", method, m.Error)
	}
	c.must(protocol.Unmarshal(m.Result, result))
}

func (c *client) uri(path string) uri.URI { return uri.File(filepath.Join(c.root, path)) }

func (c *client) path(u uri.URI) string { return tree.Relative(c.root, u.FsPath()) }

func (c *client) document(path string) object { return object{"uri": c.uri(path)} }

func (c *client) read(path string) string {
	text, err := os.ReadFile(filepath.Join(c.root, path))
	c.must(err)
	return string(text)
}

func (c *client) writeFile(path, text string) {
	name := filepath.Join(c.root, path)
	c.must(os.MkdirAll(filepath.Dir(name), 0o777))
	c.must(os.WriteFile(name, []byte(text), 0o666))
}

func (c *client) open(path, text string) {
	delete(c.diagnostics, path)
	c.notify("textDocument/didOpen", object{"textDocument": object{"uri": c.uri(path), "version": 1, "text": text}})
}

func (c *client) edit(path, text string) {
	delete(c.diagnostics, path)
	c.notify("textDocument/didChange", object{
		"textDocument":   c.document(path),
		"contentChanges": []object{{"text": text}},
	})
}

func (c *client) save(path, text string) {
	c.edit(path, text)
	c.writeFile(path, text)
	c.notify("textDocument/didSave", object{"textDocument": c.document(path)})
}

func (c *client) close(path string) {
	c.notify("textDocument/didClose", object{"textDocument": c.document(path)})
}

// await waits until a file's diagnostics are those given, each as "rule line:character-character".
func (c *client) await(path string, want ...string) {
	c.t.Helper()
	for {
		diagnostics, published := c.diagnostics[path]
		var got []string
		for _, d := range diagnostics {
			got = append(got, fmt.Sprintf("%s %s", d.Code, rangeText(d.Range)))
		}
		if published && slices.Equal(got, want) {
			return
		}
		c.next(fmt.Sprintf("%q in %s, which has %q", want, path, got))
	}
}

func rangeText(r protocol.Range) string {
	return fmt.Sprintf("%d:%d-%d", r.Start.Line, r.Start.Character, r.End.Character)
}

func (c *client) at(path string, line, character int) object {
	return object{"textDocument": c.document(path), "position": object{"line": line, "character": character}}
}

func (c *client) hover(path string, line, character int) string {
	c.t.Helper()
	var hover struct {
		Contents protocol.MarkupContent `json:"contents"`
	}
	c.call("textDocument/hover", c.at(path, line, character), &hover)
	return hover.Contents.Value
}

// locations returns each place as "path line:character-character".
func (c *client) locations(method string, params object) []string {
	c.t.Helper()
	var locations []protocol.Location
	c.call(method, params, &locations)
	var places []string
	for _, l := range locations {
		places = append(places, c.path(l.URI)+" "+rangeText(l.Range))
	}
	return places
}

// actions returns each code action for a line as "title: line:character-character text".
func (c *client) actions(path string, line int) []string {
	c.t.Helper()
	position := object{"line": line, "character": 0}
	params := object{"textDocument": c.document(path), "range": object{"start": position, "end": position}}
	var actions []protocol.CodeAction
	c.call("textDocument/codeAction", params, &actions)
	var texts []string
	for _, action := range actions {
		for _, edit := range action.Edit.Changes[c.uri(path)] {
			texts = append(texts, fmt.Sprintf("%s: %s %s", action.Title, rangeText(edit.Range), edit.NewText))
		}
	}
	return texts
}

func equal(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q lacks %q", text, part)
		}
	}
}
