package edit

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
)

// SupersededBy marks the record as superseded, and names those of its
// successors that it does not name yet.
func (e *Record) SupersededBy(successors ...*records.Record) {
	successors = e.unnamed(records.SupersededBy, successors)
	field, tail := e.Field(records.SupersededBy), ""
	var link func()
	switch {
	case len(successors) == 0:
	case field != nil:
		link = func() { e.extend(field, successors) }
	case e.inFrontmatter() && (e.Typed() || !e.logNamesInStatus()):
		link = func() { e.SetKey(records.SupersededBy, OneOrList(e.refs(successors, false)...), "status") }
	case e.Status == records.Superseded:
		link = func() { e.addField("Superseded by", e.sentence(successors)) }
	default:
		tail = " " + e.sentence(successors)
		if _, alias := e.Log.Config.Aliases[strings.ToLower(StatusWord(e.Record, records.Superseded))]; !alias {
			tail = " by" + tail
		}
	}
	if e.Status != records.Superseded {
		e.setStatus(records.Superseded, tail)
	}
	if link != nil {
		link()
	}
}

// logNamesInStatus reports whether the log writes "status: superseded by ADR-N", as MADR does.
func (e *Record) logNamesInStatus() bool {
	return slices.ContainsFunc(e.Log.Records, func(r *records.Record) bool {
		f := r.Field("status")
		return f != nil && !f.Label && strings.HasPrefix(strings.ToLower(f.Value.String()), "superseded by ")
	})
}

// Supersedes names the records that this one replaces, if it does not already.
// It reports false if the record's format has no place for them.
func (e *Record) Supersedes(older ...*records.Record) bool {
	older = e.unnamed(records.Supersedes, older)
	switch field, relations := e.Field(records.Supersedes), e.Field("relations"); {
	case len(older) == 0:
	case field != nil:
		e.extend(field, older)
	case isTOML(e.Record):
		return false // govctl's schema refuses any other key
	case relations != nil && relations.Label && IsNone(relations.Value):
		e.SetField(relations, Text("supersedes "+e.sentence(older)))
	case e.inFrontmatter():
		e.SetKey(records.Supersedes, OneOrList(e.refs(older, false)...), "capability", "status")
	default:
		e.addField("Supersedes", e.sentence(older))
	}
	return true
}

func (e *Record) unnamed(field string, others []*records.Record) []*records.Record {
	return slices.DeleteFunc(slices.Clone(others), func(other *records.Record) bool {
		return slices.ContainsFunc(e.Out(field), func(edge *records.Edge) bool { return Names(edge, other) })
	})
}

// Names reports whether an edge is to the whole of a record, which may come from another reading of the log.
func Names(e *records.Edge, r *records.Record) bool { return !e.Partial && isSame(e.To, r) }

func isSame(a, b *records.Record) bool { return a != nil && a.Path == b.Path && a.ID == b.ID }

var none = lazy.Regexp(`(?i)^\W*(?:none|nothing|n/?a|null|no|tbd|)\W*$`)

// IsNone reports whether a value says that there is nothing to name.
func IsNone(v *node.Value) bool {
	return v.Empty() || v.Is(node.Scalar) && none().MatchString(v.Text)
}

// extend adds records to a field. In prose they go first, since only the leading ids count.
func (e *Record) extend(f *records.Field, others []*records.Record) {
	refs := e.refs(others, f.Label)
	at := f.Value.Pos.Offset
	switch {
	case !f.Label && f.Value.Is(node.List) && f.Value.Empty():
		e.SetKey(f.Name, List(refs...))
	case !f.Label && IsNone(f.Value):
		e.SetKey(f.Name, OneOrList(refs...))
	case !f.Label && len(refs) > 1:
		e.SetKey(f.Name, List(append(f.Value.Strings(), refs...)...))
	case !f.Label:
		e.AppendKey(f.Name, Text(refs[0]))
	case IsNone(f.Value):
		e.SetField(f, Text(strings.Join(refs, ", ")))
	case len(e.Out(f.Key)) == 0:
		e.insert(at, strings.Join(refs, ", ")+"; was ")
	default:
		content, bulleted := markdown.Content(markdown.Line{Start: at, Text: f.Value.Text})
		if lead := e.File.Line(f.Value.Pos.Line)[:f.Value.Pos.Column-1]; bulleted && strings.TrimSpace(lead) == "" {
			e.insert(content.Start, strings.Join(refs, ", ")+"\n"+lead+f.Value.Text[:content.Start-at])
		} else {
			e.insert(at, strings.Join(refs, ", ")+", ")
		}
	}
}

func (e *Record) sentence(others []*records.Record) string {
	return strings.Join(e.refs(others, !e.inFrontmatter()), ", ")
}

var adrToolsTitle = lazy.Regexp(`^\d+\. [\pL\pN ,.:'/-]+$`)

// refs names records as the log does: in Markdown by a link, and elsewhere by id where that is enough.
func (e *Record) refs(others []*records.Record, prose bool) []string {
	refs := make([]string, len(others))
	for i, other := range others {
		text := other.ID
		if adrToolsTitle().MatchString(other.Heading.Text) {
			text = other.Heading.Text
		}
		unique := slices.EqualFunc(e.Log.Find(other.Ref), others[i:i+1], isSame)
		if refs[i] = other.ID; !e.Typed() && !other.Shared && (!unique || prose && IsMarkdown(e.Path)) {
			refs[i] = "[" + text + "](" + Link(e.Path, other.Path) + ")"
		}
	}
	return refs
}
