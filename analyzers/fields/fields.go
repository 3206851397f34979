// Package fields checks a team's own header fields.
package fields

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/policy/vocab"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/rule"
)

const doc = `check a team's own header fields

For each field under "policy.fields", as a header label or a frontmatter key, it
is an error if it is not one of its "values", if it is missing though "required"
or "required_when" holds, or if it is "immutable" and differs from the base. A
value may be followed by a note, in brackets or after a dash or a comma.

Reported, with "Kind: {values: [Retrospective, Aspirational]}":

	- **Kind**: Plan

Passes:

	- **Kind**: Aspirational (not yet built)`

// Analyzer is the fields rule.
var Analyzer = suite.Rule("fields", doc, run, rule.Declare(rule.Needs{
	History: func(log *records.Log) bool { return log.Config.Policy.Fields != nil },
}))

func run(p *rule.Pass) {
	for r := range p.Records() {
		for _, f := range r.Log.Config.Policy.Fields {
			if !r.Archived && !r.Awaits(f.Name.Text) {
				checkValues(p, r, f)
				checkPresence(p, r, f)
			}
		}
	}
	for _, log := range p.Logs() {
		checkImmutable(p, log)
	}
}

// match returns the listed value that an entry of a field has, or "".
func match(r *records.Record, name contract.Word, entry *node.Value, values contract.Words) string {
	found := vocab.Match(entry.String(), values.Texts())
	if found == "" && records.Key(name.Text) == "status" && len(r.Declared) > 0 {
		return vocab.Match(r.Declared[0].Text, values.Texts()) // the word of "Superseded by ADR-N"
	}
	return found
}

func checkValues(p *rule.Pass, r *records.Record, f contract.Field) {
	for _, entry := range r.Get(f.Name.Text).Each() {
		if len(f.Values) == 0 || match(r, f.Name, entry, f.Values) != "" {
			continue
		}
		written, _, _ := strings.Cut(entry.String(), "\n")
		if !entry.Is(node.Scalar) {
			written = entry.Kind.String()
		}
		hint := vocab.Head(written)
		if vocab.Match(hint, f.Values.Texts()) != "" {
			hint = "" // it lists several
		}
		p.Errorf(entry.Pos, "%s cannot be %.60q; %s",
			f.Name.Text, written, suggest.Hint(hint, f.Values.Texts())).About(f.Name.Text)
	}
}

func checkPresence(p *rule.Pass, r *records.Record, f contract.Field) {
	if !r.Get(f.Name.Text).Empty() || r.Outcome().Dropped() {
		return
	}
	hint := "add it"
	if len(f.Values) > 0 {
		hint = suggest.Hint("", f.Values.Texts())
	}
	name := f.Name.Text
	if f.Required {
		p.Errorf(r.Pos(name), "%s has no %s; %s", r, name, hint).About(name)
	} else if reasons := whyRequired(r, f); reasons != nil {
		pos := r.Pos(name, f.RequiredWhen[0].Field.Text)
		p.Errorf(pos, "%s has no %s, which it needs since %s; %s", r, name, suggest.Join(reasons, "and"), hint).About(name)
	}
}

// whyRequired describes the conditions under which a field is required, or returns nil unless all of them hold.
func whyRequired(r *records.Record, f contract.Field) []string {
	var reasons []string
	for _, c := range f.RequiredWhen {
		entries := r.Get(c.Field.Text).Each()
		i := slices.IndexFunc(entries, func(entry *node.Value) bool { return match(r, c.Field, entry, c.Values) != "" })
		if i < 0 {
			return nil
		}
		reasons = append(reasons, c.Field.Text+" is "+match(r, c.Field, entries[i], c.Values))
	}
	return reasons
}

func checkImmutable(p *rule.Pass, log *records.Log) {
	mayChange := func(f contract.Field) bool { return !f.Immutable }
	immutable := slices.DeleteFunc(slices.Clone(log.Config.Policy.Fields), mayChange)
	if len(immutable) == 0 {
		return
	}
	p.KeepWaivers() // one is needed until its change is in the base
	past := p.Compare(log)
	if past == nil {
		return
	}
	for _, r := range log.Records {
		old := past.Was(r)
		if old == nil || old == r || r.Unreadable {
			continue
		}
		for _, f := range immutable {
			if was := value(old, f); was != "" && !old.Awaits(f.Name.Text) && differs(r, f, was) {
				p.Errorf(r.Pos(f.Name.Text), "the %s of %s is immutable, and was %.60q; restore it, or write a new record",
					f.Name.Text, r, was).About(f.Name.Text).OfChange(old.File.Text, value(r, f))
			}
		}
	}
}

// differs reports whether a field no longer has the value that it had. One that
// is now wrong, or required and missing, has been reported as that.
func differs(r *records.Record, f contract.Field, was string) bool {
	if is := value(r, f); is != "" {
		return is != was && (len(f.Values) > 0 || outline.Slug(is) != outline.Slug(was))
	}
	return r.Get(f.Name.Text).Empty() && !f.Required
}

// value returns a field's valid entries, without their notes.
func value(r *records.Record, f contract.Field) string {
	var all []string
	for _, entry := range r.Get(f.Name.Text).Each() {
		if len(f.Values) == 0 {
			all = append(all, entry.String())
		} else if found := match(r, f.Name, entry, f.Values); found != "" {
			all = append(all, found)
		}
	}
	slices.Sort(all)
	return strings.Join(all, ", ")
}
