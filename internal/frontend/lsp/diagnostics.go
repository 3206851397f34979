package lsp

import (
	"context"
	"reflect"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/command/live"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule/finding"
)

// checkSoon puts the next check off until typing pauses.
func (s *server) checkSoon() {
	s.typing = true
	s.due.Reset(debounce)
}

// diagnose checks whatever has changed, in the editor or on the disk.
func (s *server) diagnose(ctx context.Context) {
	if s.shutDown {
		return
	}
	for _, repo := range s.editor.Repos() {
		s.check(ctx, repo)
		if typed := repo.DueTypedCheck(); typed != nil {
			s.startTyped(ctx, repo, typed)
		}
	}
}

// check brings a repository's findings up to date, and publishes those that have changed.
func (s *server) check(ctx context.Context, repo *live.Repo) {
	err := survive(func() error { return repo.Check(ctx) })
	if err != nil {
		s.log(protocol.MessageTypeError, "could not check "+repo.Root+": "+err.Error())
	}
	s.publish(repo)
}

func (s *server) publish(repo *live.Repo) {
	for _, doc := range s.documents {
		if doc.Repo != repo {
			continue
		}
		diagnostics := []protocol.Diagnostic{}
		for _, f := range doc.Findings() {
			diagnostics = append(diagnostics, s.diagnostic(doc, f))
		}
		if !doc.awaited && reflect.DeepEqual(diagnostics, doc.published) {
			continue
		}
		doc.published = diagnostics
		doc.awaited = false
		s.notify("textDocument/publishDiagnostics", protocol.PublishDiagnosticsParams{
			URI:         doc.uri,
			Version:     protocol.NewOptional(doc.version),
			Diagnostics: diagnostics,
		})
	}
}

func (s *server) diagnostic(doc *document, f finding.Finding) protocol.Diagnostic {
	d := protocol.Diagnostic{
		Range: protocol.Range{
			Start: positionOf(doc.Text, f.Pos.Line, f.Pos.Column),
			End:   positionOf(doc.Text, f.End.Line, f.End.Column),
		},
		Severity: protocol.DiagnosticSeverityWarning,
		Code:     protocol.String(f.Rule),
		Source:   protocol.NewOptional("adrvet"),
		Message:  protocol.String(printable.Text(f.Message)),
	}
	if f.Severity == finding.Error {
		d.Severity = protocol.DiagnosticSeverityError
	}
	for _, related := range f.Related {
		file := doc.Repo.Text(related.Pos.Filename)
		if file == nil {
			continue
		}
		at := positionOf(file, related.Pos.Line, related.Pos.Column)
		d.RelatedInformation = append(d.RelatedInformation, protocol.DiagnosticRelatedInformation{
			Location: protocol.Location{URI: s.uriOf(doc, file.Path), Range: protocol.Range{Start: at, End: at}},
			Message:  printable.Text(related.Message),
		})
	}
	return d
}

// A typedRun is a typed check that runs beside the server's own goroutine.
type typedRun struct {
	repo   *live.Repo
	check  *live.TypedCheck
	cancel context.CancelFunc
	err    error
}

// startTyped starts a typed check, in place of any that the repository has running.
func (s *server) startTyped(ctx context.Context, repo *live.Repo, check *live.TypedCheck) {
	if old := s.typed[repo]; old != nil {
		old.cancel()
	}
	ctx, cancel := context.WithCancel(ctx)
	run := &typedRun{repo: repo, check: check, cancel: cancel}
	s.typed[repo] = run
	go func() {
		run.err = survive(func() error { return check.Run(ctx) })
		select {
		case s.typedDone <- run:
		case <-ctx.Done():
		}
	}()
}

func (s *server) finishTyped(run *typedRun) {
	run.cancel()
	if s.typed[run.repo] != run {
		return
	}
	delete(s.typed, run.repo)
	if run.err != nil {
		s.log(protocol.MessageTypeError, "could not check "+run.repo.Root+" with types: "+run.err.Error())
	}
	for _, note := range run.check.Notes {
		s.log(protocol.MessageTypeWarning, note)
	}
	run.check.Apply()
	if !s.typing { // or else the other findings are of older text, and the coming check will publish
		s.publish(run.repo)
	}
}

// codeAction offers each fix, and then a waiver, for the findings on the lines of a range.
func (s *server) codeAction(ctx context.Context, params *protocol.CodeActionParams) ([]protocol.CodeAction, error) {
	doc := s.documents[params.TextDocument.URI]
	only := params.Context.Only
	wantsFixes := len(only) == 0 || slices.Contains(only, protocol.CodeActionKindQuickFix)
	if doc == nil || !wantsFixes {
		return nil, nil
	}
	s.check(ctx, doc.Repo) // an edit must fit the text as it is now

	var actions []protocol.CodeAction
	for _, repair := range doc.Repairs(int(params.Range.Start.Line)+1, int(params.Range.End.Line)+1) {
		actions = append(actions, protocol.CodeAction{
			Title:       printable.Text(repair.Message),
			Kind:        new(protocol.CodeActionKindQuickFix),
			Diagnostics: []protocol.Diagnostic{s.diagnostic(doc, repair.Of)},
			IsPreferred: new(!repair.Unsafe),
			Edit: &protocol.WorkspaceEdit{
				Changes: map[uri.URI][]protocol.TextEdit{s.uriOf(doc, repair.File.Path): textEdits(repair.Fix)},
			},
		})
	}
	return actions, nil
}

func textEdits(fix finding.Fix) []protocol.TextEdit {
	var edits []protocol.TextEdit
	for _, edit := range fix.Edits {
		text := edit.New
		if raw, isUTF8 := fix.File.Raw(edit); isUTF8 {
			text = raw.New // with the file's own line ends
		}
		span := source.Span{Start: edit.Start, End: edit.End}
		edits = append(edits, protocol.TextEdit{Range: rangeOf(fix.File, span), NewText: text})
	}
	return edits
}
