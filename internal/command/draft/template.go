package draft

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/command/edit"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// A template's own prompts cannot be told from its boilerplate, so one stands for them all.
var fillIn = "<!-- " + prompt("fill in the template, then delete this line") + " -->"

// template returns the nearest template in the log's format, read as the new record, or nil.
// Under adr/v1 it must be one for the record's kind.
func (d *Draft) template() *records.Record {
	for _, dir := range []string{d.dir, d.Log.Dir, path.Join(d.Log.Dir, "templates"), path.Join(d.Log.Dir, "template")} {
		for _, file := range tree.Below(d.Repo.Files, dir) {
			named := tree.FileRole(path.Base(file)).Has(tree.Template)
			if path.Dir(file) != dir || !named || !strings.EqualFold(path.Ext(file), path.Ext(d.Path)) || d.Repo.At(file) != nil {
				continue
			}
			f, err := d.Repo.Read(file, disk.MaxRecord)
			if err != nil {
				continue
			}
			r := d.read(f.Text)
			if len(r.Problems) == 0 && r.Heading.Text != "" && (!d.Log.Typed() || r.Front.Get("kind").String() == d.Fields.Get("kind").String()) {
				return r
			}
		}
	}
	return nil
}

// fill gives a template its title, status, date and number.
func (d *Draft) fill(template *records.Record, t title) (string, error) {
	e, text := edit.Of(template), template.File.Text
	headed := template.Heading.Pos.Offset >= template.Body.Start
	marker := "\n\n" + fillIn
	if !edit.IsMarkdown(d.Path) {
		marker = "\n\n" + prompt("fill in the template, then delete this line")
	}
	if headed {
		line := source.Span{Start: source.LineBegin(text, template.Heading.Pos.Offset), End: e.HeadingEnd(template.Heading.Pos.Offset)}
		e.Replace(line, edit.Heading(d.Path, 1, t.heading))
	}
	for i := range template.Fields {
		f := &template.Fields[i]
		switch v := d.own(f.Key, t, headed); {
		case f.Key == "status" && e.IsSection(f) && f.Value.Pos.Line > f.Pos.Line && !hasFieldInside(template, f):
			// The section's text is a prompt, and may quote any status.
			e.Replace(source.Span{Start: e.HeadingEnd(f.Pos.Offset), End: f.Value.Pos.Offset + len(f.Value.Text)}, "\n\n"+d.status())
		case f.Key == "status":
			e.SetField(f, edit.Text(d.status()))
		case v != nil:
			e.SetField(f, v)
		case isRelation(f.Key) && f.Label:
			e.SetField(f, edit.Text(d.none(f.Key)))
		case isRelation(f.Key) && f.Value.Is(node.Scalar):
			e.SetField(f, edit.List())
		}
	}
	if t.exact && template.Field("title") == nil {
		e.SetKey("title", edit.Text(d.Title))
	}
	if template.Field("status") == nil {
		e.SetStatus(records.Proposed)
	}
	end := len(strings.TrimRight(text, "\n"))
	e.Replace(source.Span{Start: end, End: len(text)}, marker+"\n")
	edits, err := e.Edits()
	if err != nil {
		return "", fmt.Errorf("cannot fill in the log's template: %w", err)
	}
	filled, err := template.File.Apply(edits...)
	return string(filled), err
}

func hasFieldInside(r *records.Record, f *records.Field) bool {
	return slices.ContainsFunc(r.Fields, func(other records.Field) bool {
		return other.Pos.Offset > f.Pos.Offset && other.Pos.Offset < f.Value.Pos.Offset+len(f.Value.Text)
	})
}

// own returns the new record's value for a field that follows from its title, number or date, or nil.
func (d *Draft) own(key string, t title, headed bool) *node.Value {
	switch {
	case key == "date" || key == "created":
		return edit.Literal(d.Date)
	case key == "title" && !headed && !t.exact:
		return edit.Text(t.heading)
	case key == "title":
		return edit.Text(d.Title)
	case len(d.peers) == 0 || d.number == 0:
		return nil
	}
	last := d.peers[len(d.peers)-1]
	switch written := last.Get(key).String(); {
	case written == last.Number:
		return edit.Literal(fmt.Sprint(d.number))
	case strings.HasSuffix(written, last.Digits) && (written == last.Digits || strings.HasPrefix(strings.ToUpper(written), "ADR")) && !isRelation(key):
		return edit.Text(strings.TrimSuffix(written, last.Digits) + d.digits)
	}
	return nil
}

func isRelation(key string) bool {
	return slices.Contains([]string{records.Supersedes, records.SupersededBy, records.Amends, records.AmendedBy, records.Extends, "relations"}, key)
}

// none returns how the log says that a field has nothing to name.
func (d *Draft) none(key string) string {
	empty := slices.DeleteFunc(slices.Clone(d.peers), func(r *records.Record) bool { return r.Get(key).Empty() || !edit.IsNone(r.Get(key)) })
	return cmp.Or(commonest(empty, func(r *records.Record) string { return r.Get(key).String() }), "none")
}
