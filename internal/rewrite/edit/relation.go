package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/outline"
)

// SupersededBy marks the record as superseded, and names those of its
// successors that it does not name yet.
func (e *Record) SupersededBy(successors ...*records.Record) {
	successors = e.notYetNamed(records.SupersededBy, successors)
	field := e.Field(records.SupersededBy)
	takesKey := e.inFrontmatter() && (e.Typed() || !e.logNamesSuccessorsInStatus())
	switch {
	case len(successors) == 0:
		e.markSuperseded("")
	case field != nil:
		e.markSuperseded("")
		e.extend(field, e.refs(successors, field.Label))
	case takesKey:
		e.markSuperseded("")
		e.SetKey(records.SupersededBy, OneOrList(e.refs(successors, false)...), "status")
	case e.Status == records.Superseded:
		e.addField("Superseded by", e.joinedRefs(successors))
	default:
		// An alias, such as "replaced by", is followed by the ids alone.
		word := strings.ToLower(StatusWord(e.Record, records.Superseded))
		_, isAlias := e.Log.Config.Aliases[word]
		refs := e.joinedRefs(successors)
		switch {
		case isAlias:
			e.markSuperseded(" " + refs)
		case word == string(records.Superseded):
			e.markSuperseded(" by " + refs)
		default: // brackets suit any language
			e.markSuperseded(" (" + refs + ")")
		}
	}
}

func (e *Record) markSuperseded(suffix string) {
	if e.Status != records.Superseded {
		e.setStatus(records.Superseded, suffix)
	}
}

// logNamesSuccessorsInStatus reports whether the log writes "status: superseded by ADR-N", as MADR does.
func (e *Record) logNamesSuccessorsInStatus() bool {
	return slices.ContainsFunc(e.Log.Records, func(r *records.Record) bool {
		f := r.Field("status")
		return f != nil && !f.Label && strings.HasPrefix(strings.ToLower(f.Value.String()), "superseded by ")
	})
}

// Supersedes names the records that this one replaces, if it does not already.
// It reports false if the record's format has no place for them.
func (e *Record) Supersedes(older ...*records.Record) bool {
	older = e.notYetNamed(records.Supersedes, older)
	field := e.Field(records.Supersedes)
	relations := e.Field("relations")
	switch {
	case len(older) == 0:
	case field != nil:
		e.extend(field, e.refs(older, field.Label))
	case e.format() == outline.TOML:
		return false // govctl's schema refuses any other key
	case relations != nil && relations.Label && IsNone(relations.Value): // "Relations: none"
		e.SetField(relations, Text("supersedes "+e.joinedRefs(older)))
	case e.inFrontmatter():
		e.SetKey(records.Supersedes, OneOrList(e.refs(older, false)...), "capability", "status")
	default:
		e.addField("Supersedes", e.joinedRefs(older))
	}
	return true
}

// notYetNamed returns those of the others that a field of the record does not name.
func (e *Record) notYetNamed(field string, others []*records.Record) []*records.Record {
	return slices.DeleteFunc(slices.Clone(others), func(other *records.Record) bool {
		return slices.ContainsFunc(e.Out(field), func(edge *records.Edge) bool { return Names(edge, other) })
	})
}

// Names reports whether an edge is to the whole of a record, which may come from another reading of the log.
func Names(e *records.Edge, r *records.Record) bool { return !e.Partial && isSame(e.To, r) }

// Points reports whether an edge is to a record, or to any part of it.
func Points(e *records.Edge, r *records.Record) bool { return isSame(e.To, r) }

func isSame(a, b *records.Record) bool { return a != nil && a.Path == b.Path && a.ID == b.ID }

// saysNone matches a placeholder: "None.", "n/a", "*TBD*", or a lone dash.
var saysNone = lazy.Regexp(`(?i)^\W*(?:none|nothing|n/?a|null|no|tbd|)\W*$`)

// IsNone reports whether a value says that there is nothing to name.
func IsNone(v *node.Value) bool {
	if v.Empty() {
		return true
	}
	return v.Is(node.Scalar) && saysNone().MatchString(v.Text)
}

// extend adds references to a field.
func (e *Record) extend(f *records.Field, refs []string) {
	if e.isFenced(f) {
		e.refuse(f.Pos, f.Name+" is in a code block")
	}
	if f.Label {
		e.extendLabel(f, strings.Join(refs, ", "))
		return
	}
	switch {
	case f.Value.Is(node.List) && f.Value.Empty():
		e.SetKey(f.Name, List(refs...))
	case IsNone(f.Value):
		e.SetKey(f.Name, OneOrList(refs...))
	case len(refs) > 1:
		e.SetKey(f.Name, List(append(f.Value.Strings(), refs...)...))
	default:
		e.AppendKey(f.Name, Text(refs[0]))
	}
}

// extendLabel puts references at the start of a label's value, since in prose only the leading ids count.
func (e *Record) extendLabel(f *records.Field, refs string) {
	at := f.Value.Pos.Offset
	if IsNone(f.Value) {
		e.SetField(f, Text(refs))
		return
	}
	if len(e.Out(f.Key)) == 0 { // "Supersedes: the wiki page"
		e.insert(at, refs+"; was ")
		return
	}
	content, bulleted := outline.Content(outline.Line{Start: at, Text: f.Value.Text})
	indent := e.File.Line(f.Value.Pos.Line)[:f.Value.Pos.Column-1]
	isList := bulleted && strings.TrimSpace(indent) == ""
	if isList {
		// The references take the first bullet, and its old text gets a new one.
		bullet := f.Value.Text[:content.Start-at]
		e.insert(content.Start, refs+"\n"+indent+bullet)
		return
	}
	e.insert(at, refs+", ")
}

// joinedRefs names records in one piece of text.
func (e *Record) joinedRefs(others []*records.Record) string {
	return strings.Join(e.refs(others, !e.inFrontmatter()), ", ")
}

// refs names records as the log does: in Markdown prose by a link, and elsewhere by id where that is enough.
func (e *Record) refs(others []*records.Record, inProse bool) []string {
	inMarkdown := inProse && e.format() == outline.Markdown
	refs := make([]string, len(others))
	for i, other := range others {
		found := e.Log.Find(other.Ref)
		idIsEnough := len(found) == 1 && isSame(found[0], other)
		canLink := !e.Typed() && !other.Shared
		wantsLink := inMarkdown || !idIsEnough
		if !idIsEnough && !canLink {
			const format = "%s: the id %s would not mean %s alone here; give each record its own number first"
			e.err = cmp.Or(e.err, fmt.Errorf(format, e.Path, other.ID, other.Path))
		}
		refs[i] = other.ID
		if canLink && wantsLink {
			refs[i] = "[" + linkText(other) + "](" + Link(e.Path, other.Path) + ")"
		}
	}
	return refs
}

// adrToolsTitle matches a heading as adr-tools writes it, with no markup: "2. Use Postgres".
var adrToolsTitle = lazy.Regexp(`^\d+\. [\pL\pN ,.:'/-]+$`)

// linkText returns the text of a link to a record. adr-tools uses the whole heading.
func linkText(r *records.Record) string {
	if adrToolsTitle().MatchString(r.Heading.Text) {
		return r.Heading.Text
	}
	return r.ID
}
