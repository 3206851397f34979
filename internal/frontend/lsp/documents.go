package lsp

import (
	"path/filepath"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/adrvet/adrvet/internal/command/live"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/records/source"
)

// A document is a buffer, as the editor names it. An untitled one, or one in no repository, is not kept.
type document struct {
	*live.Buffer
	uri     uri.URI
	version int32

	published []protocol.Diagnostic
	awaited   bool // it has changed since its diagnostics were published
}

func (s *server) didOpen(params *protocol.DidOpenTextDocumentParams) {
	item := params.TextDocument
	if old := s.documents[item.URI]; old != nil {
		s.editor.Close(old.Buffer)
		delete(s.documents, item.URI)
	}
	if !item.URI.IsFile() || !filepath.IsAbs(item.URI.FsPath()) {
		return
	}
	if buffer := s.editor.Open(item.URI.FsPath(), item.Text); buffer != nil {
		s.documents[item.URI] = &document{Buffer: buffer, uri: item.URI, version: item.Version, awaited: true}
		s.checkSoon()
	}
}

func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) {
	doc := s.documents[params.TextDocument.URI]
	if doc == nil {
		return
	}
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			doc.Edit(change.Text)
		case *protocol.TextDocumentContentChangePartial: // not asked for, but some clients send it
			start := offsetOf(doc.Text, change.Range.Start)
			end := max(start, offsetOf(doc.Text, change.Range.End))
			doc.Edit(doc.Text.Text[:start] + change.Text + doc.Text.Text[end:])
		}
	}
	doc.version = params.TextDocument.Version
	doc.awaited = true
	s.checkSoon()
}

func (s *server) didSave(params *protocol.DidSaveTextDocumentParams) {
	if doc := s.documents[params.TextDocument.URI]; doc != nil {
		doc.Save()
		doc.awaited = true
		s.checkSoon()
	}
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) {
	doc := s.documents[params.TextDocument.URI]
	if doc == nil {
		return
	}
	s.editor.Close(doc.Buffer)
	delete(s.documents, doc.uri)
	s.notify("textDocument/publishDiagnostics", protocol.PublishDiagnosticsParams{URI: doc.uri})
	s.checkSoon()
}

func (s *server) didChangeFiles(*protocol.DidChangeWatchedFilesParams) {
	for _, repo := range s.editor.Repos() {
		repo.Reload()
	}
	s.checkSoon()
}

// uriOf returns the name that the editor has for a file in a document's repository.
// That may differ from ours by a symbolic link, and another name would open the file twice.
func (s *server) uriOf(from *document, path string) uri.URI {
	if path == from.Path {
		return from.uri
	}
	for _, doc := range s.documents {
		if doc.Repo == from.Repo && doc.Path == path {
			return doc.uri
		}
	}
	if name, ok := from.Repo.InUpstream(path); ok {
		return uri.File(name)
	}
	root, ok := strings.CutSuffix(from.uri.FsPath(), filepath.FromSlash("/"+from.Path))
	if !ok || workspace.Real(root) != from.Repo.Root {
		root = from.Repo.Root
	}
	return uri.File(filepath.Join(root, path))
}

// positionOf translates a line and a byte in it, both from 1, to the protocol's lines and UTF-16 units, from 0.
// To the protocol a lone CR ends a line too, though it does not to git, to Go or to a [source.File].
func positionOf(file *source.File, line, column int) protocol.Position {
	before := file.Text[:file.LineStart(line)+min(max(column-1, 0), len(file.Line(line)))]
	units := 0
	for _, r := range before[strings.LastIndexAny(before, lineEnds)+1:] {
		units += utf16.RuneLen(r)
	}
	return protocol.Position{Line: uint32(max(line-1, 0) + strings.Count(before, "\r")), Character: uint32(units)}
}

const lineEnds = "\r\n"

func rangeOf(file *source.File, span source.Span) protocol.Range {
	start := file.Pos(span.Start)
	end := file.Pos(span.End)
	return protocol.Range{Start: positionOf(file, start.Line, start.Column), End: positionOf(file, end.Line, end.Column)}
}

// offsetOf returns the offset of a position. One past the end of its line, or of the file, is that end.
func offsetOf(file *source.File, pos protocol.Position) int {
	start := 0
	for range pos.Line {
		end := strings.IndexAny(file.Text[start:], lineEnds)
		if end < 0 {
			return len(file.Text)
		}
		start += end + 1
	}
	units := 0
	for i, r := range file.Text[start:] {
		if units >= int(pos.Character) || strings.ContainsRune(lineEnds, r) {
			return start + i
		}
		units += utf16.RuneLen(r)
	}
	return len(file.Text)
}
