// Package lsp is the language server. It translates between the protocol and
// the packages live and navigate, which work out every answer.
package lsp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/command/live"
	"github.com/adrvet/adrvet/internal/command/workspace"
)

const (
	debounce = 100 * time.Millisecond // from the last edit to the check
	poll     = time.Second            // between looks at the disk, since not every editor watches it
)

// ErrNoShutdown ends a session for which the protocol asks for exit code 1.
var ErrNoShutdown = errors.New("the editor sent exit without shutdown")

// Options says what to serve.
type Options struct {
	Workspace workspace.Workspace
	Rules     []*analysis.Analyzer
	Version   string
}

// A server belongs to the goroutine that runs [Serve], which takes each message in turn.
type server struct {
	version  string
	out      *bufio.Writer
	sendErr  error
	handlers map[string]handler

	editor    *live.Editor
	documents map[uri.URI]*document
	due       *time.Timer // fires when typing has paused
	typing    bool        // due is running
	typed     map[*live.Repo]*typedRun
	typedDone chan *typedRun

	initialized  bool
	shutDown     bool
	exited       bool
	usesMarkdown bool
}

// Serve answers an editor until it exits.
func Serve(ctx context.Context, in io.Reader, out io.Writer, opts Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := newServer(out, opts)
	frames := make(chan []byte)
	go readFrames(ctx, in, frames)
	ticker := time.NewTicker(poll)
	defer ticker.Stop()

	for !s.exited && s.sendErr == nil {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case frame, ok := <-frames:
			if !ok {
				return nil // the editor has gone
			}
			s.receive(ctx, frame)
		case <-s.due.C:
			s.typing = false
			s.diagnose(ctx)
		case <-ticker.C:
			if !s.typing {
				s.diagnose(ctx)
			}
		case run := <-s.typedDone:
			s.finishTyped(run)
		}
	}
	if s.exited && !s.shutDown {
		return ErrNoShutdown
	}
	return s.sendErr
}

func newServer(out io.Writer, opts Options) *server {
	s := &server{
		version:   opts.Version,
		out:       bufio.NewWriter(out),
		editor:    live.New(opts.Workspace, opts.Rules),
		documents: map[uri.URI]*document{},
		due:       time.NewTimer(debounce),
		typed:     map[*live.Repo]*typedRun{},
		typedDone: make(chan *typedRun),
	}
	s.handlers = map[string]handler{
		"initialize":                      request(s.initialize),
		"shutdown":                        s.shutdown,
		"textDocument/didOpen":            notification(s.didOpen),
		"textDocument/didChange":          notification(s.didChange),
		"textDocument/didSave":            notification(s.didSave),
		"textDocument/didClose":           notification(s.didClose),
		"workspace/didChangeWatchedFiles": notification(s.didChangeFiles),
		"textDocument/hover":              request(s.hover),
		"textDocument/definition":         request(s.definition),
		"textDocument/references":         request(s.references),
		"textDocument/completion":         request(s.completion),
		"textDocument/codeAction":         request(s.codeAction),
	}
	return s
}

// receive handles one message, and answers it if it is a request.
func (s *server) receive(ctx context.Context, frame []byte) {
	req, err := readMessage(frame)
	if err != nil {
		code := int64(jsonrpc2.CodeParseError)
		if json.Valid(frame) {
			code = jsonrpc2.CodeInvalidRequest
		}
		s.send(response{Version: "2.0", Error: &jsonrpc2.Error{Code: code, Message: err.Error()}})
		return
	}
	var result any
	err = survive(func() (err error) {
		result, err = s.dispatch(ctx, req)
		return err
	})
	if req.isNotification() {
		if err != nil {
			s.log(protocol.MessageTypeError, req.Method+": "+err.Error())
		}
		return
	}

	answer := response{Version: "2.0", ID: req.ID}
	if err == nil {
		answer.Result, err = encode(result)
	}
	if err != nil {
		answer.Result = nil
		answer.Error = &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: err.Error()}
		errors.As(err, &answer.Error) // keep the code of an error that has one
	}
	s.send(answer)
}

func (s *server) dispatch(ctx context.Context, req incoming) (any, error) {
	const codeNotInitialized = -32002
	handle := s.handlers[req.Method]
	var refusal *jsonrpc2.Error
	switch {
	case req.Method == "exit":
		s.exited = true
		return nil, nil
	case !s.initialized && req.Method != "initialize":
		refusal = &jsonrpc2.Error{Code: codeNotInitialized, Message: "send initialize first"}
	case s.shutDown:
		refusal = &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the server has shut down"}
	case handle == nil:
		refusal = &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "unknown method " + req.Method}
	case req.Params == nil:
		return handle(ctx, []byte("null"))
	default:
		return handle(ctx, req.Params)
	}
	if req.isNotification() {
		return nil, nil // the protocol says to drop it
	}
	return nil, refusal
}

// survive turns a panic into an error, so that one bad answer does not end the server.
func survive(do func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("internal error: %v\n%s", p, debug.Stack())
		}
	}()
	return do()
}

// initializeParams is the little that the server asks of an editor. The rest cannot then be malformed.
type initializeParams struct {
	Capabilities struct {
		TextDocument struct {
			Hover protocol.HoverClientCapabilities `json:"hover"`
		} `json:"textDocument"`
	} `json:"capabilities"`
}

func (s *server) initialize(_ context.Context, params *initializeParams) (protocol.InitializeResult, error) {
	s.initialized = true
	formats := params.Capabilities.TextDocument.Hover.ContentFormat
	s.usesMarkdown = len(formats) == 0 || formats[0] == protocol.MarkupKindMarkdown
	return protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "adrvet", Version: protocol.NewOptional(s.version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding: protocol.PositionEncodingKindUTF16,
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true),
				Change:    new(protocol.TextDocumentSyncKindFull),
				Save:      protocol.Boolean(true),
			},
			HoverProvider:      protocol.Boolean(true),
			DefinitionProvider: protocol.Boolean(true),
			ReferencesProvider: protocol.Boolean(true),
			CompletionProvider: &protocol.CompletionOptions{TriggerCharacters: []string{"-"}},
			CodeActionProvider: &protocol.CodeActionOptions{
				CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix},
			},
		},
	}, nil
}

func (s *server) shutdown(context.Context, []byte) (any, error) {
	s.shutDown = true
	return nil, nil
}
