package mcp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// newTransport returns the SDK's own transport, shielded from malformed messages, at the first of which it hangs up.
func newTransport(in io.Reader, out io.Writer) sdk.Transport {
	shared := &sharedWriter{out: out}
	wellFormed, pipe := io.Pipe()
	go func() { pipe.CloseWithError(sift(in, pipe, shared)) }()
	return &sdk.IOTransport{Reader: wellFormed, Writer: shared, MaxLineLength: -1}
}

// sift passes on each line that is a message, and answers any other with an error.
func sift(in io.Reader, wellFormed, client io.Writer) error {
	reader := bufio.NewReader(in)
	for {
		line, readErr := reader.ReadBytes('\n')
		if line = bytes.TrimSpace(line); len(line) > 0 {
			to := wellFormed
			if _, err := jsonrpc.DecodeMessage(line); err != nil || !json.Valid(line) {
				to = client
				line = refusalOf(line)
			}
			if _, err := to.Write(append(line, '\n')); err != nil {
				return err
			}
		}
		if readErr != nil {
			return readErr
		}
	}
}

func refusalOf(line []byte) []byte {
	const format = `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%q}}`
	if json.Valid(line) {
		return fmt.Appendf(nil, format, jsonrpc.CodeInvalidRequest, "this is not one JSON-RPC 2.0 message")
	}
	return fmt.Appendf(nil, format, jsonrpc.CodeParseError, "this line is not JSON")
}

// A sharedWriter keeps one message from cutting into another. Closing it leaves the output open.
type sharedWriter struct {
	mu  sync.Mutex
	out io.Writer
}

func (w *sharedWriter) Write(message []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.out.Write(message)
}

func (*sharedWriter) Close() error { return nil }
