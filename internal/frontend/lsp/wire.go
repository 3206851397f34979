package lsp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/sourcegraph/jsonrpc2"
	"go.lsp.dev/protocol"
)

// readFrames sends the body of each message, and closes the channel when the input ends.
// The libraries' own readers hang up at the first malformed message.
func readFrames(ctx context.Context, in io.Reader, frames chan<- []byte) {
	defer close(frames)
	reader := bufio.NewReader(in)
	for {
		body, err := readFrame(reader)
		if err != nil {
			return
		}
		select {
		case frames <- body:
		case <-ctx.Done():
			return
		}
	}
}

// readFrame skips anything before a header that gives a length, and so recovers from a message with a wrong one.
func readFrame(reader *bufio.Reader) ([]byte, error) {
	length := int64(-1)
	for {
		line, err := reader.ReadString('\n')
		if err != nil {
			return nil, err
		}
		line = strings.ToLower(strings.TrimSpace(line))
		if line == "" && length >= 0 {
			break
		}
		if _, value, found := strings.Cut(line, "content-length:"); found {
			if n, err := strconv.ParseInt(strings.TrimSpace(value), 10, 32); err == nil {
				length = n
			}
		}
	}
	var body bytes.Buffer // it grows only as the bytes arrive
	_, err := io.CopyN(&body, reader, length)
	return body.Bytes(), err
}

// An incoming is a request or a notification. Its id is kept as it was written, since
// the library's own type holds no negative number.
type incoming struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
}

func (m incoming) isNotification() bool { return m.ID == nil || string(m.ID) == "null" }

func readMessage(frame []byte) (m incoming, err error) {
	switch err := json.Unmarshal(frame, &m); {
	case err != nil:
		return m, err
	case m.Method == "":
		return m, errors.New("the message has no method")
	case !m.isNotification() && !strings.ContainsRune(`"-0123456789`, rune(m.ID[0])):
		return m, errors.New("an id must be a number or a string")
	}
	return m, nil
}

// A response has a result or an error. Its id is null if the request's could not be read.
type response struct {
	Version string           `json:"jsonrpc"`
	ID      json.RawMessage  `json:"id"`
	Result  *json.RawMessage `json:"result,omitempty"`
	Error   *jsonrpc2.Error  `json:"error,omitempty"`
}

// send writes a message. After a failure it writes nothing, and the server stops.
func (s *server) send(message any) {
	if s.sendErr != nil {
		return
	}
	s.sendErr = jsonrpc2.VSCodeObjectCodec{}.WriteObject(s.out, message)
	if s.sendErr == nil {
		s.sendErr = s.out.Flush()
	}
}

func (s *server) notify(method string, params any) {
	if raw, err := encode(params); err == nil {
		s.send(jsonrpc2.Request{Method: method, Params: raw, Notif: true})
	}
}

// log writes to the editor's log of this server.
func (s *server) log(kind protocol.MessageType, message string) {
	s.notify("window/logMessage", protocol.LogMessageParams{Type: kind, Message: message})
}

// encode uses the protocol's own encoder, which knows its union types.
func encode(value any) (*json.RawMessage, error) {
	raw, err := protocol.Marshal(value)
	return (*json.RawMessage)(&raw), err
}

// A handler answers one method. The result of a notification is dropped.
type handler func(ctx context.Context, params []byte) (any, error)

// request makes a handler of a function that takes a method's own parameters.
func request[P, R any](answer func(context.Context, *P) (R, error)) handler {
	return func(ctx context.Context, raw []byte) (any, error) {
		var params P
		if err := protocol.Unmarshal(raw, &params); err != nil {
			return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
		}
		return answer(ctx, &params)
	}
}

// notification is [request] for a method that has no answer.
func notification[P any](take func(*P)) handler {
	return request(func(_ context.Context, params *P) (any, error) {
		take(params)
		return nil, nil
	})
}
