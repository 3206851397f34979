package scope

import (
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule/finding"
)

// This file translates between findings and the framework's diagnostics.

// tokenFile adds a file of any kind to a pass, once, so that diagnostics can point into it.
func (s *Scope) tokenFile(fset *token.FileSet, path string) *token.File {
	return s.tokens.Get(path, func() *token.File {
		content := []byte("\n") // a file that cannot be read still has a first line
		if text := s.Text(path); text != nil && text.Text != "" {
			content = []byte(text.Text)
			if _, isUTF8 := text.Raw(source.Edit{}); isUTF8 {
				content, _ = text.Apply() // no edits, so no error
			}
		}
		file := fset.AddFile(filepath.Join(s.Root, filepath.FromSlash(path)), -1, len(content))
		file.SetLinesForContent(content)
		return file
	})
}

// Pos returns a position in any file of the repository as one in a pass's file set.
func (s *Scope) Pos(fset *token.FileSet, pos token.Position) token.Pos {
	file := s.tokenFile(fset, pos.Filename)
	line := min(max(pos.Line, 1), file.LineCount())
	offset := file.Offset(file.LineStart(line)) + max(pos.Column, 1) - 1
	return file.Pos(min(offset, file.Size()))
}

// Position is the inverse of [Scope.Pos]. It also takes a position in a pass's own syntax.
func (s *Scope) Position(fset *token.FileSet, pos token.Pos) token.Position {
	position := fset.PositionFor(pos, false)
	if !s.Source().Has(tree.Relative(s.Root, position.Filename)) {
		position = gofiles.Position(fset, pos) // cgo's copy of a file points back to it
	}
	position.Filename = tree.Relative(s.Root, position.Filename)
	return position
}

// Diagnose reports findings as diagnostics, with their safe fixes. Related
// positions are left out, since drivers print each as if it were another finding.
func (s *Scope) Diagnose(pass *analysis.Pass, findings []finding.Finding) {
	for _, f := range findings {
		pass.Report(analysis.Diagnostic{
			Pos:            s.Pos(pass.Fset, f.Pos),
			End:            s.Pos(pass.Fset, f.End),
			Category:       f.Rule,
			Message:        f.Text(),
			SuggestedFixes: s.SuggestedFixes(pass, f),
		})
	}
}

// SuggestedFixes translates a finding's fix, if it is safe and its file is UTF-8.
// A path that is right for a symbolic link would be wrong in the file that it leads to.
func (s *Scope) SuggestedFixes(pass *analysis.Pass, f finding.Finding) []analysis.SuggestedFix {
	if f.Fix == nil || f.Fix.Unsafe || disk.IsLink(s.Root, f.Fix.File.Path) {
		return nil
	}
	file := s.tokenFile(pass.Fset, f.Fix.File.Path)
	fix := analysis.SuggestedFix{Message: f.Fix.Message}
	for _, edit := range f.Fix.Edits {
		raw, isUTF8 := f.Fix.File.Raw(edit)
		if !isUTF8 {
			return nil
		}
		fix.TextEdits = append(fix.TextEdits, analysis.TextEdit{
			Pos:     file.Pos(raw.Start),
			End:     file.Pos(raw.End),
			NewText: []byte(raw.New),
		})
	}
	// Drivers refuse to fix a file that the pass does not list.
	if !slices.Contains(pass.OtherFiles, file.Name()) {
		pass.OtherFiles = append(slices.Clip(pass.OtherFiles), file.Name())
	}
	return []analysis.SuggestedFix{fix}
}

// Capture returns a copy of a pass whose Report adds to a rule's report. A
// diagnostic is an error, unless its message begins "warning: ".
func (s *Scope) Capture(pass *analysis.Pass, report *Report) *analysis.Pass {
	captured := *pass
	captured.Report = func(d analysis.Diagnostic) {
		severity := finding.Error
		message, warns := strings.CutPrefix(d.Message, "warning: ")
		if warns {
			severity = finding.Warning
		}
		pos := source.Start(".") // a diagnostic with no position is about the repository
		if d.Pos.IsValid() {
			pos = s.Position(pass.Fset, d.Pos)
		}
		if s.isAnotherPasses(pos.Filename) {
			return
		}

		f := report.Add(severity, pos, message)
		if d.End.IsValid() {
			f.Until(s.Position(pass.Fset, d.End))
		}
		for _, related := range d.Related {
			f.See(s.Position(pass.Fset, related.Pos), "%s", related.Message)
		}
		if len(d.SuggestedFixes) > 0 {
			f.Fix = s.fixOf(pass.Fset, d.SuggestedFixes[0])
		}
	}
	return &captured
}

// isAnotherPasses reports whether a Go file is left to another pass, as when a
// package is analysed both with its tests and without.
func (s *Scope) isAnotherPasses(path string) bool {
	return !s.OwnsLogs && strings.HasSuffix(path, ".go") && !s.Covers(path)
}

// fixOf translates a suggested fix, or returns nil unless it changes exactly one file.
func (s *Scope) fixOf(fset *token.FileSet, suggested analysis.SuggestedFix) *finding.Fix {
	if len(suggested.TextEdits) == 0 {
		return nil
	}
	path := s.Position(fset, suggested.TextEdits[0].Pos).Filename
	text := s.Text(path)
	if text == nil {
		return nil
	}
	offset := func(pos token.Position) int {
		return min(text.LineStart(pos.Line)+pos.Column-1, len(text.Text))
	}
	fix := &finding.Fix{Message: suggested.Message, File: text.File}
	for _, edit := range suggested.TextEdits {
		start := s.Position(fset, edit.Pos)
		end := s.Position(fset, max(edit.End, edit.Pos)) // an insertion may have no end
		// A byte-order mark shifts the columns of the first line.
		shifted := start.Line == 1 && !text.Verbatim()
		if start.Filename != path || shifted {
			return nil
		}
		fix.Edits = append(fix.Edits, source.Edit{Start: offset(start), End: offset(end), New: string(edit.NewText)})
	}
	return fix
}
