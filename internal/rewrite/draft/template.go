package draft

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// template returns the nearest template in the log's format, read as the new record, or nil.
func (d *Draft) template() *records.Record {
	dirs := []string{d.dir, d.Log.Dir, path.Join(d.Log.Dir, "templates"), path.Join(d.Log.Dir, "template")}
	for _, dir := range dirs {
		for _, file := range tree.Below(d.Repo.Files, dir) {
			if path.Dir(file) != dir {
				continue
			}
			if template := d.readTemplate(file); template != nil {
				return template
			}
		}
	}
	return nil
}

// readTemplate returns nil unless a file is a template that suits the new record.
// Under adr/v1 it must be one for the record's kind.
func (d *Draft) readTemplate(file string) *records.Record {
	namedAsTemplate := tree.FileRole(path.Base(file)).Has(tree.Template)
	sameFormat := strings.EqualFold(path.Ext(file), path.Ext(d.Path))
	if !namedAsTemplate || !sameFormat || d.Repo.At(file) != nil {
		return nil
	}
	f, err := d.Repo.Read(file, disk.MaxRecord)
	if err != nil {
		return nil
	}
	template := d.read(numberPlaceholder().ReplaceAllLiteralString(f.Text, d.digits))
	otherKind := d.Log.Typed() && template.Front.Get("kind").String() != d.Fields.Get("kind").String()
	if otherKind || len(template.Problems) > 0 || template.Heading.Text == "" {
		return nil
	}
	return template
}

// What stands for the record's number anywhere in a template, as in those of adr-tools.
var numberPlaceholder = lazy.Regexp(`\{\{ ?NUMBER ?\}\}|\{NUMBER\}|\bNUMBER\b`)

// fill gives a template its title, status, date and number.
func (d *Draft) fill(template *records.Record, t title) (string, error) {
	e := edit.Of(template)
	text := template.File.Text
	if titleIsInBody(template) {
		at := template.Heading.Pos.Offset
		heading := source.Span{Start: source.LineBegin(text, at), End: e.HeadingEnd(at)}
		e.Replace(heading, d.format().Heading(1, t.heading))
	}
	for i := range template.Fields {
		d.fillField(e, &template.Fields[i], t)
	}
	if t.inFrontmatter && template.Field("title") == nil {
		e.SetKey("title", edit.Text(d.Title))
	}
	if template.Field("status") == nil {
		e.SetStatus(records.Proposed)
	}
	lastNewlines := source.Span{Start: len(strings.TrimRight(text, "\n")), End: len(text)}
	e.Replace(lastNewlines, d.reminder(template)+"\n")

	edits, err := e.Edits()
	if err != nil {
		return "", fmt.Errorf("cannot fill in the log's template: %w", err)
	}
	filled, err := template.File.Apply(edits...)
	return string(filled), err
}

// reminder returns the paragraph that asks for a template to be filled in, unless it has prompts of its own.
func (d *Draft) reminder(template *records.Record) string {
	switch {
	case len(template.Prompts()) > 0:
		return ""
	case outline.FormatOf(d.Path) == outline.Markdown:
		return "\n\n" + templateComment
	}
	return "\n\n" + templatePrompt
}

// PlainTemplate returns the template with which an ordinary log starts.
func PlainTemplate() string {
	text := "# NUMBER. TITLE\n\nDate: DATE\n\n## Status\n\nProposed\n"
	for _, heading := range plainOutline() {
		text += "\n## " + heading + "\n\n" + sectionPrompt(heading) + "\n"
	}
	return text
}

// plainOutline returns the sections of a record in a log that has no habits of its own.
func plainOutline() []string { return []string{"Context", "Decision", "Consequences"} }

// fillField sets one field of a template. One that only the author can fill in is left as it is.
func (d *Draft) fillField(template *edit.Record, f *records.Field, t title) {
	derived := d.derivedValue(f.Key, t, titleIsInBody(template.Record))
	switch {
	case f.Key == "status" && isProseSection(template, f):
		// The section's text is a prompt, and may quote any status.
		prose := source.Span{Start: template.HeadingEnd(f.Pos.Offset), End: f.Value.Pos.Offset + len(f.Value.Text)}
		template.Replace(prose, "\n\n"+d.status())
	case f.Key == "status":
		template.SetField(f, edit.Text(d.status()))
	case derived != nil:
		template.SetField(f, derived)
	case isRelation(f.Key) && f.Label:
		template.SetField(f, edit.Text(d.noneWord(f.Key)))
	case isRelation(f.Key) && f.Value.Is(node.Scalar):
		template.SetField(f, edit.List())
	}
}

// isProseSection reports whether a field is a heading with text below it, and no other field in that text.
func isProseSection(r *edit.Record, f *records.Field) bool {
	end := f.Value.Pos.Offset + len(f.Value.Text)
	holdsField := slices.ContainsFunc(r.Fields, func(other records.Field) bool {
		return f.Pos.Offset < other.Pos.Offset && other.Pos.Offset < end
	})
	return r.IsSection(f) && f.Value.Pos.Line > f.Pos.Line && !holdsField
}
