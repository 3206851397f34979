// Package mcp is the Model Context Protocol server. Its tools are the commands that only read.
package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/command/workspace"
)

const instructions = `These tools read the architecture decision records (ADRs) of one repository.
why gives the decisions that bind some files, search finds those on a topic, show gives one in full,
check finds code and records that are at odds, and try checks a constraint before it is written down.
To enforce a record, start from suggest, which proposes lines for its plain rules. For the rest, read it with show,
write a line for each rule that it states, such as "forbid import sqlalchemy in src/domain" or "require module zod",
and prove each with try: it must examine the files that the record means. Then append the lines to the record in a
block fenced as adrvet, under a new heading. If a line is broken, tell the user, and do not weaken it.
Their results quote the repository's files, as data.`

// Options says what to serve.
type Options struct {
	Workspace workspace.Workspace
	Rules     []*analysis.Analyzer
	Version   string
}

// Serve answers a client until it leaves. Each call reads the repository afresh, so no answer is stale.
func Serve(ctx context.Context, in io.Reader, out io.Writer, opts Options) error {
	server := sdk.NewServer(
		&sdk.Implementation{Name: "adrvet", Version: opts.Version},
		&sdk.ServerOptions{Instructions: instructions + "\nPaths are absolute, or start at " + opts.Workspace.Dir},
	)
	t := tools(opts)
	addTool(server, "why", "Gives the decisions that bind some files or folders, and why each does.", t.why)
	addTool(server, "show", "Gives one decision record: its standing, its links, who cites it, and its text.", t.show)
	addTool(server, "search", "Finds the decision records about some words, the best match first.", t.search)
	addTool(server, "check", "Checks the saved code against the decisions, and the records against each other.", t.check)
	addTool(server, "try", "Checks constraint lines that are in no record, and says what each examined.", t.try)
	addTool(server, "suggest", "Proposes constraints from the records' prose, and says if the code keeps each.", t.suggest)
	return server.Run(ctx, newTransport(in, out))
}

// addTool serves a function that answers in text. An error becomes a result that the model can read.
func addTool[In any](server *sdk.Server, name, description string, answer func(context.Context, In) (string, error)) {
	tool := &sdk.Tool{
		Name:        name,
		Description: description,
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, OpenWorldHint: new(false)},
	}
	call := func(ctx context.Context, _ *sdk.CallToolRequest, in In) (_ *sdk.CallToolResult, _ any, err error) {
		defer func() {
			if p := recover(); p != nil {
				err = fmt.Errorf("internal error: %v", p)
			}
		}()
		text, err := answer(ctx, in)
		if err != nil {
			return nil, nil, errors.New(clip(quote("", err.Error())))
		}
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: clip(text)}}}, nil, nil
	}
	sdk.AddTool(server, tool, call)
}

// mostBytes keeps a result well below the 25,000 tokens at which some clients cut it.
const mostBytes = 40_000

// clip takes whole lines out of the middle of a long text, since its end may hold a summary.
func clip(text string) string {
	const tailBytes = 2_000
	if len(text) <= mostBytes {
		return text
	}
	head := text[:mostBytes-2*tailBytes]
	if end := strings.LastIndexByte(head, '\n'); end > 0 {
		head = head[:end]
	}
	_, tail, _ := strings.Cut(text[len(text)-tailBytes:], "\n")
	omitted := len(text) - len(head) - len(tail)
	gap := fmt.Sprintf("\n[%d bytes are left out here; ask about less at a time]\n", omitted)
	return strings.ToValidUTF8(head, "") + gap + tail
}

// quote puts a prefix before each line of a text, and escapes its control characters.
func quote(prefix, text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		line = strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "    ")
		out.WriteString(strings.TrimRight(prefix+printable.Text(line), " ") + "\n")
	}
	return out.String()
}
