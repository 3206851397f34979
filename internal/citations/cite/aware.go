package cite

// This file tells whether a text already knows what a rule would say of its citation.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

func (c Citation) sentence() sentence { return c.File.sentenceAround(c.Span) }

// AsProposal reports whether the text cites the record as a draft or a plan:
//
//	ADR-7 (draft) would move the cache.
func (c Citation) AsProposal() bool {
	f := c.File
	switch {
	case f.isNamedAfter(c.Ref), strings.Contains(f.Before(c.Start, longestLine), "TODO"):
		return true
	case f.kind().plan:
		return !c.sentence().after.hasAside("built")
	case f.Prose && slices.ContainsFunc(c.Records, c.isKnownProposal):
		return true
	}
	return c.sentence().proposes()
}

// isKnownProposal reports whether a page can be taken to know that a record is only proposed.
func (c Citation) isKnownProposal(r *records.Record) bool {
	return r.Status == records.Proposed && (saysUnbuilt(r) || c.passageCallsUndecided(r))
}

// saysUnbuilt reports whether a record's status is like "Proposed; not scheduled". A page can only cite that as a plan.
func saysUnbuilt(r *records.Record) bool {
	const reach = 200
	return slices.ContainsFunc(r.Fields, func(field records.Field) bool {
		text := field.Value.String()
		return field.Key == "status" && fold(text[:min(len(text), reach)]).has("unbuilt")
	})
}

// passageCallsUndecided reports whether the paragraph around a citation has a word such as "proposed".
func (c Citation) passageCallsUndecided(r *records.Record) bool {
	const reach = 400
	span := c.File.Passage(c.Start)
	passage := fold(withoutTargets(c.File.Text[max(span.Start, c.Start-reach):min(span.End, c.End+reach)]))
	hasOwnWord := len(r.Declared) > 0 && passage.contains(fold(r.Declared[0].Text))
	return hasOwnWord || passage.has("undecided")
}

func (s sentence) proposes() bool {
	_, onlyProposes := s.after.cut("proposal verbs")
	return onlyProposes ||
		s.before.endsIn("proposal before") ||
		s.after.describes("proposal after") ||
		s.has("proposal anywhere")
}

// AsHistory reports whether the text cites the record as one that is gone, or is itself finished work:
//
//	Formerly ADR-7.
func (c Citation) AsHistory() bool {
	f := c.File
	if f.kind().finished || f.isNamedAfter(c.Ref) || f.isTickedOff(c.Start) || c.pointsIntoArchive() {
		return true
	}
	s := c.sentence()
	isInPastTense := f.Prose && s.has("history in prose")
	return isInPastTense || s.looksBack() || s.before.endsIn("earlier than") || s.repeatsStatus(c.Records)
}

// pointsIntoArchive reports whether a page gives the path to an archived record, and so knows where it is.
// Code that does so still rests on the record: archiving rewrites such a path, and changes nothing else.
func (c Citation) pointsIntoArchive() bool {
	written := c.Link
	if c.ByPath {
		written = c.File.Text[c.Start:c.End]
	}
	return c.File.Prose && written != "" && tree.FolderRole(path.Dir(written)).Has(tree.Archive)
}

// repeatsStatus reports whether the sentence has the word by which a cited record says that it is gone:
//
//	The rule of ADR-7 stays retired.
func (s sentence) repeatsStatus(cited []*records.Record) bool {
	if s.before.endsIn("successor before") {
		return false
	}
	return slices.ContainsFunc(cited, func(r *records.Record) bool {
		if !r.Standing().Stale() {
			return false
		}
		word := fold(string(r.Standing()))
		if len(r.Declared) > 0 && r.Status.Stale() {
			word = fold(r.Declared[0].Text)
		}
		isSaid := s.before.contains(word) || s.after.contains(word)
		return isSaid && !word.is("also of code")
	})
}

// isTickedOff reports whether offset is in an item of a list of tasks that is done: "- [x] Follow ADR-7".
func (f *File) isTickedOff(offset int) bool {
	item := strings.TrimLeft(f.Text[f.line(offset).Start:offset], " \t-*+")
	return f.Prose && (strings.HasPrefix(item, "[x] ") || strings.HasPrefix(item, "[X] "))
}

func (s sentence) looksBack() bool {
	return s.before.endsIn("history before") || s.after.describes("history after") || s.has("history anywhere")
}

// IsParked reports whether a status such as "Deferred" puts a proposal aside.
func IsParked(status string) bool { return fold(status).is("parked") }

// IsUnderWay reports whether a status such as "Provisional" expects code to be written before it is settled.
func IsUnderWay(status string) bool { return fold(status).is("under way") }

// line returns the span of the line that holds offset, or of its nearest part if it is long.
func (f *File) line(offset int) source.Span {
	const reach = 1000
	after, _, _ := strings.Cut(f.After(offset, reach), "\n")
	return source.Span{Start: offset - len(f.Before(offset, reach)), End: offset + len(after)}
}
