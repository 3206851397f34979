package lsp

import (
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/command/navigate"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
)

// A cursor is the place that a request is about.
type cursor struct {
	doc    *document
	snap   *snapshot.Snapshot
	offset int
}

// cursorAt returns nil if there is nothing to say about the document.
func (s *server) cursorAt(ctx context.Context, at protocol.TextDocumentPositionParams) (*cursor, error) {
	doc := s.documents[at.TextDocument.URI]
	if doc == nil {
		return nil, nil
	}
	snap, err := doc.Snapshot(ctx)
	if snap == nil {
		return nil, err
	}
	return &cursor{doc: doc, snap: snap, offset: offsetOf(doc.Text, at.Position)}, nil
}

func (s *server) hover(ctx context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	c, err := s.cursorAt(ctx, params.TextDocumentPositionParams)
	if c == nil {
		return nil, err
	}
	mention, ok := navigate.At(ctx, c.snap, c.doc.Path, c.offset)
	if !ok {
		return nil, nil
	}
	return &protocol.Hover{
		Contents: s.describe(mention.Records, mention.Section),
		Range:    new(rangeOf(mention.File, mention.Span)),
	}, nil
}

// describe writes a hover in the editor's own format.
func (s *server) describe(list []*records.Record, section string) *protocol.MarkupContent {
	kind := protocol.MarkupKindPlainText
	write := view.Hover.Text
	if s.usesMarkdown {
		kind = protocol.MarkupKindMarkdown
		write = view.Hover.Markdown
	}
	var texts []string
	for _, r := range list {
		texts = append(texts, write(view.HoverOf(r, section)))
	}
	return &protocol.MarkupContent{Kind: kind, Value: strings.Join(texts, "\n\n")}
}

func (s *server) definition(ctx context.Context, params *protocol.DefinitionParams) ([]protocol.Location, error) {
	c, err := s.cursorAt(ctx, params.TextDocumentPositionParams)
	if c == nil {
		return nil, err
	}
	mention, _ := navigate.At(ctx, c.snap, c.doc.Path, c.offset) // with none, there are no targets
	return s.locations(c.doc, mention.Targets()), nil
}

func (s *server) references(ctx context.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	c, err := s.cursorAt(ctx, params.TextDocumentPositionParams)
	if c == nil || len(navigate.Meant(ctx, c.snap, c.doc.Path, c.offset)) == 0 {
		return nil, err // the editor asks every server about every symbol
	}
	snap, err := c.doc.Repo.Fresh(ctx)
	if err != nil {
		return nil, err
	}
	meant := navigate.Meant(ctx, snap, c.doc.Path, c.offset)
	var places []navigate.Place
	if params.Context.IncludeDeclaration {
		for _, r := range meant {
			places = append(places, navigate.TitleOf(r))
		}
	}
	mentions, err := navigate.References(ctx, snap, meant)
	return s.locations(c.doc, append(places, mentions...)), err
}

func (s *server) locations(from *document, places []navigate.Place) []protocol.Location {
	var all []protocol.Location
	for _, place := range places {
		all = append(all, protocol.Location{URI: s.uriOf(from, place.File.Path), Range: rangeOf(place.File, place.Span)})
	}
	return all
}

func (s *server) completion(ctx context.Context, params *protocol.CompletionParams) (*protocol.CompletionList, error) {
	c, err := s.cursorAt(ctx, params.TextDocumentPositionParams)
	if c == nil {
		return nil, err
	}
	found := navigate.Complete(c.snap.Repo(), c.doc.Text, c.offset)
	if found.File == nil {
		return nil, nil
	}
	// An editor would drop "ADR-N" as no match for "ADR-queue". So each item
	// claims to match what was typed, and the editor asks again at the next letter.
	typed := found.File.Text[found.Start:c.offset]
	list := &protocol.CompletionList{IsIncomplete: true}
	for i, r := range found.Records {
		title := printable.Text(printable.OneLine(r.Title))
		item := protocol.CompletionItem{
			Label:         printable.Text(r.ID) + " " + title,
			Kind:          protocol.CompletionItemKindReference,
			Detail:        protocol.NewOptional(string(r.Standing())),
			Documentation: s.describe([]*records.Record{r}, ""),
			FilterText:    protocol.NewOptional(typed + " " + title),
			SortText:      protocol.NewOptional(fmt.Sprintf("%06d", i)),
			TextEdit:      &protocol.TextEdit{Range: rangeOf(found.File, found.Span), NewText: r.ID},
		}
		if r.Standing().Stale() {
			item.Tags = []protocol.CompletionItemTag{protocol.CompletionItemTagDeprecated}
		}
		list.Items = append(list.Items, item)
	}
	return list, nil
}
