package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/sourcegraph/jsonrpc2"
	"go.lsp.dev/uri"
)

// patience bounds a wait that should end at once.
const patience = time.Minute

type object = map[string]any

func server(ctx context.Context, ts *testscript.TestScript, name string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, ts.Getenv("OURVET"), name)
	cmd.Dir = ts.MkAbs(".")
	return cmd
}

// callTool is the script command "mcp TOOL". It prints the tool's answer.
func callTool(ts *testscript.TestScript, _ bool, args []string) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil)
	session, err := client.Connect(ctx, &mcp.CommandTransport{Command: server(ctx, ts, "mcp")}, nil)
	ts.Check(err)
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: args[0], Arguments: object{}})
	ts.Check(err)
	ts.Check(json.NewEncoder(ts.Stdout()).Encode(result))
	ts.Check(session.Close())
}

// openDocument is the script command "lsp FILE TEXT". It prints the first diagnostics of a file with that text.
func openDocument(ts *testscript.TestScript, _ bool, args []string) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	cmd := server(ctx, ts, "lsp")
	in, err := cmd.StdinPipe()
	ts.Check(err)
	out, err := cmd.StdoutPipe()
	ts.Check(err)
	ts.Check(cmd.Start())
	pipes := struct {
		io.Reader
		io.WriteCloser
	}{out, in}
	stream := jsonrpc2.NewBufferedStream(pipes, jsonrpc2.VSCodeObjectCodec{})

	initialize := object{"capabilities": object{}}
	ts.Check(stream.WriteObject(object{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": initialize}))
	file := uri.File(ts.MkAbs(args[0]))
	open := object{"textDocument": object{"uri": file, "languageId": "plaintext", "version": 1, "text": args[1]}}
	ts.Check(stream.WriteObject(object{"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": open}))

	var message struct {
		Params struct {
			URI         uri.URI
			Diagnostics json.RawMessage
		}
	}
	for message.Params.URI != file {
		ts.Check(stream.ReadObject(&message))
	}
	_, err = fmt.Fprintf(ts.Stdout(), "%s\n", message.Params.Diagnostics)
	ts.Check(err)
	ts.Check(in.Close())
	ts.Check(cmd.Wait())
}
