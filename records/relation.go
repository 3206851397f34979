package records

import (
	"cmp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/internal/dialect/relation"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// readRelations reads the edges of an ordinary record from its fields, the
// paragraphs of its header and its title. They may correct its status.
func (r *Record) readRelations() {
	for _, f := range r.Fields {
		r.readFieldRelations(f.Key, f.Value)
	}
	for _, span := range r.paragraphs {
		if relation.HasEarlyVerb(r.File.Text[span.Start:span.End]) {
			r.readParagraph(r.valueAt(span))
		}
	}
	if outline.FormatOf(r.Path) == outline.TOML {
		r.readClosingComments()
	}
	if r.Status == Superseded {
		if _, start, ok := lexicon.InTitle(r.Heading.Text); ok {
			r.readPhrase(&node.Value{Pos: r.Heading.Pos, Text: r.Heading.Text}, start)
		}
	}

	partly := r.declaresPartlySuperseded()
	needsSuccessor := r.Status == Superseded || partly
	if needsSuccessor && !slices.ContainsFunc(r.Out(SupersededBy), namesRecord) {
		r.searchForSuccessor(relation.Kind{Field: SupersededBy, Partial: partly})
	}

	r.limitSupersedes()

	successors := r.Out(SupersededBy)
	hasNoStatus := r.Declared == nil && r.Status == ""
	switch {
	case partly:
		// Beside "status: superseded in part", "superseded_by: 3" is about that part.
		for _, e := range successors {
			e.Partial = true
		}
	case r.Status == Superseded && r.saysReinstated():
		r.Status = Accepted
		if r.Declared != nil {
			r.Declared[0].Status = Accepted
		}
	case r.Status == Superseded && !slices.ContainsFunc(successors, isWhole):
		// In "Superseded by ADR-3 for simplicity", what follows the id gives a reason, not a limit.
		for _, e := range successors {
			e.Partial = false
		}
	case hasNoStatus && slices.ContainsFunc(successors, namesWholeRecord):
		r.Status = Superseded // a banner is all that it declares
	}
}

// saysReinstated reports whether the last that a record tells of itself is "Reinstated by ADR-9".
func (r *Record) saysReinstated() bool {
	events := r.Out(SupersededBy, ReinstatedBy)
	if len(events) == 0 {
		return false
	}
	last := slices.MaxFunc(events, func(a, b *Edge) int {
		return cmp.Or(a.Family()-b.Family(), a.Pos.Offset-b.Pos.Offset)
	})
	return last.Field == ReinstatedBy
}

// readParagraph reads a paragraph that opens with a relation. It may go on to state more.
func (r *Record) readParagraph(v *node.Value) {
	if !r.readPhrase(v, 0) {
		return
	}
	for _, start := range relation.SentenceStarts(v.Text)[1:] {
		if kind, _ := relation.Phrase(v.Text[start:]); kind.IsActive() || kind.Field == ReinstatedBy {
			r.readPhrase(v, start)
		}
	}
}

// limitSupersedes lets the body narrow a bare "supersedes: 3", as "This supersedes ADR-3 for mobile only" does.
func (r *Record) limitSupersedes() {
	edges := r.Out(Supersedes)
	if !slices.ContainsFunc(edges, isWhole) {
		return
	}
	for _, ref := range relation.SupersededInPart(r.File.Text[r.Body.Start:r.Body.End]) {
		for _, e := range edges {
			e.Partial = e.Partial || e.Ref == ref
		}
	}
}

// readClosingComments reads "# Amended by ADR-N" at the end of a TOML record, whose schema may have no key for it.
func (r *Record) readClosingComments() {
	text := r.File.Text
	for end := len(text); end > 0; {
		start := strings.LastIndexByte(text[:end], '\n') + 1
		comment, isComment := strings.CutPrefix(text[start:end], "#")
		if !isComment && strings.TrimSpace(comment) != "" {
			return
		}
		if kind, _ := relation.Phrase(comment); kind.Field == Amends || kind.Field == AmendedBy {
			r.readPhrase(r.valueAt(source.Span{Start: start + 1, End: end}), 0)
		}
		end = start - 1
	}
}

func isWhole(e *Edge) bool { return !e.Partial }

func namesRecord(e *Edge) bool { return e.Number != "" || e.link != "" }

func namesWholeRecord(e *Edge) bool { return isWhole(e) && namesRecord(e) }

func (r *Record) declaresPartlySuperseded() bool {
	return len(r.Declared) > 0 && lexicon.IsPartlySuperseded(r.Declared[0].Text)
}

func (r *Record) readFieldRelations(key string, value *node.Value) {
	kind := relation.OfKey(key)
	for _, v := range value.Each() {
		switch {
		case kind.Field != "":
			r.addEdges(v, 0, kind)
		case key == "status":
			r.readStatusRelations(v)
		case relation.IsListKey(key):
			r.readListedRelation(v)
		}
	}
}

// readListedRelation reads one entry of a field such as "links".
func (r *Record) readListedRelation(entry *node.Value) {
	words := r.Log.words()
	if target := entry.Get("target"); target != nil { // {kind: supersedes, target: 3}
		kind := cmp.Or(entry.Get("kind"), entry.Get("type"))
		r.readFieldRelations(words.Key(kind.String()), target)
		return
	}
	r.readSentences(entry, 0)        // "Supersedes ADR-3"
	for _, f := range entry.Fields { // {supersedes: 3}
		r.readFieldRelations(words.Key(f.Key), f.Value)
	}
}

// readStatusRelations reads what follows the status word, which may overrule it.
func (r *Record) readStatusRelations(v *node.Value) {
	status, start, end := r.Log.ReadStatus(v.Text)
	before := len(r.Edges)
	if status == Superseded && relation.SupersedesToo(v.Text[start:]) {
		r.readSentences(v, end)
	} else {
		r.readSentences(v, start)
	}
	hasPhrase := r.readPhrase(v, end+relation.SkipDate(v.Text[end:]))
	if status == Superseded && !hasPhrase && len(r.Edges) == before {
		r.addMentions(v, end+relation.SkipPreposition(v.Text[end:]), relation.Kind{Field: SupersededBy})
	}

	successors := inFields(r.Edges[before:], []string{SupersededBy})
	isFirstDeclaration := len(r.Declared) > 0 && r.Declared[0].Pos == r.within(v, start, end)
	if !isFirstDeclaration || len(successors) == 0 {
		return
	}
	switch status {
	case Accepted, Proposed:
		if slices.ContainsFunc(successors, func(e *Edge) bool { return namesWholeRecord(e) && !e.Unclear() }) {
			r.Status = Superseded // "Implemented. Superseded by ADR-9"
		}
	case Superseded:
		if !slices.ContainsFunc(successors, isWhole) && relation.LeavesInForce(v.Text) {
			r.Status = Accepted // "Superseded by ADR-9 for the web client only"
		}
	}
	r.Declared[0].Status = r.Status
}

// readSentences reads a relation from each sentence of v.Text[at:] that opens with one.
func (r *Record) readSentences(v *node.Value, at int) {
	text := v.Text[at:]
	previous := 0
	for _, start := range relation.SentenceStarts(text) {
		if !r.endsOtherRecord(text[previous:start], text[start:]) {
			r.readPhrase(v, at+start)
		}
		previous = start
	}
}

// endsOtherRecord reports whether a sentence names the successor of a record that the one before it spoke of.
func (r *Record) endsOtherRecord(previous, sentence string) bool {
	if r.Status.Stale() || previous == "" || !relation.HasEarlyVerb(sentence) {
		return false
	}
	kind, _ := relation.Phrase(sentence)
	return kind.Field == SupersededBy && !relation.NamesThisRecord(sentence) && relation.TurnsToOtherRecord(previous)
}

// readPhrase reads a relation such as "Superseded in part by ADR-9" at v.Text[at:].
func (r *Record) readPhrase(v *node.Value, at int) (found bool) {
	kind, length := relation.Phrase(v.Text[at:])
	if kind.Field == "" {
		return false
	}
	r.addEdges(v, at+length, kind)
	return true
}

// searchForSuccessor looks further for the successor of a record that is superseded
// and names none: in a banner that says so, and in sentences about the record itself.
func (r *Record) searchForSuccessor(kind relation.Kind) {
	for _, span := range r.paragraphs {
		paragraph := r.valueAt(span)
		if start, ok := relation.InBanner(r.Log.words(), paragraph.Text); ok && !r.isNamedAt(paragraph.Text[start:]) {
			r.addMentions(paragraph, start, kind)
		}
	}
	body := r.valueAt(r.Body)
	for _, start := range relation.InBody(body.Text) {
		r.addMentions(body, start, kind)
	}
}

// isNamedAt reports whether a text opens with the record's own number.
func (r *Record) isNamedAt(text string) bool {
	mentions := relation.LeadingMentions(text)
	return len(mentions) > 0 && r.Number != "" && mentions[0].Ref == r.Ref
}
