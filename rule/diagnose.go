package rule

import (
	"go/token"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule/finding"
)

// Diagnose reports findings as diagnostics, with their safe fixes.
func Diagnose(pass *analysis.Pass, s *scope.Scope, findings []finding.Finding) {
	files := NewFileSet(pass, s)
	for _, f := range findings {
		pass.Report(analysis.Diagnostic{Pos: files.Pos(f.Pos), Category: f.Rule, Message: f.Text(), SuggestedFixes: files.Fixes(f)})
	}
}

// A FileSet adds files of any kind to a pass, so that diagnostics can point into them.
type FileSet struct {
	pass  *analysis.Pass
	scope *scope.Scope
	added map[string]*token.File
}

// NewFileSet returns an empty FileSet.
func NewFileSet(pass *analysis.Pass, s *scope.Scope) FileSet {
	return FileSet{pass, s, map[string]*token.File{}}
}

func (fs FileSet) file(path string) *token.File {
	if fs.added[path] == nil {
		content := []byte("\n") // a file that cannot be read still has a first line
		if text := fs.scope.Text(path); text != nil && text.Text != "" {
			content = []byte(text.Text)
			if _, isUTF8 := text.Raw(source.Edit{}); isUTF8 {
				content, _ = text.Apply() // no edits, so no error
			}
		}
		tf := fs.pass.Fset.AddFile(filepath.Join(fs.scope.Repo.Root, filepath.FromSlash(path)), -1, len(content))
		tf.SetLinesForContent(content)
		fs.added[path] = tf
	}
	return fs.added[path]
}

// Pos translates a position.
func (fs FileSet) Pos(pos token.Position) token.Pos {
	tf := fs.file(pos.Filename)
	start := tf.Offset(tf.LineStart(min(max(pos.Line, 1), tf.LineCount())))
	return tf.Pos(min(start+max(pos.Column, 1)-1, tf.Size()))
}

// Fixes translates a finding's fix, if it is safe and its file is UTF-8.
func (fs FileSet) Fixes(f finding.Finding) []analysis.SuggestedFix {
	if f.Fix == nil || f.Fix.Unsafe {
		return nil
	}
	tf := fs.file(f.Fix.File.Path)
	fix := analysis.SuggestedFix{Message: f.Fix.Message}
	for _, edit := range f.Fix.Edits {
		raw, ok := f.Fix.File.Raw(edit)
		if !ok {
			return nil
		}
		fix.TextEdits = append(fix.TextEdits, analysis.TextEdit{Pos: tf.Pos(raw.Start), End: tf.Pos(raw.End), NewText: []byte(raw.New)})
	}
	// Drivers refuse to fix a file that the pass does not list.
	if !slices.Contains(fs.pass.OtherFiles, tf.Name()) {
		fs.pass.OtherFiles = append(slices.Clip(fs.pass.OtherFiles), tf.Name())
	}
	return []analysis.SuggestedFix{fix}
}
