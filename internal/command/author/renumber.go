package author

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/internal/policy/frozentext"
	"github.com/adrvet/adrvet/internal/rewrite/draft"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule/finding"
)

// A renumbering is the move of one record to a new number.
type renumbering struct {
	*Writer
	record *records.Record
	digits string // the new number, as the file's name will have it

	numbered string // the record's file, or the folder of its own
	stem     string // the last element of that, without an extension: "ADR-007-cache"
	lead     string // the stem before its digits: "ADR-"
	old      string // the digits, with any letter: "007a"

	twins   []*records.Record // every record with the old number, this one too
	history *history.Twins    // nil if there is no other, or no history
}

// Renumber moves the record that a name means to a wanted number, or to the next
// free one if that is "". Of several records with the name's number, it moves the newcomer.
func (w *Writer) Renumber(name, wanted string) error {
	n := &renumbering{Writer: w}
	if err := n.choose(name); err != nil {
		return err
	}
	r := n.record
	if err := n.readName(); err != nil {
		return err
	}
	digits, notes, err := draft.Renumber(w.ctx, w.repo, r, wanted)
	w.Notes = append(w.Notes, notes...)
	if err != nil {
		return err
	}
	n.digits = digits

	report, err := n.editMentions()
	if err != nil {
		return err
	}
	if err := n.move(); err != nil {
		return err
	}
	now := w.planned().Repo().At(n.newPath(r.Path))
	if now == nil || now.Number != records.Number(digits) {
		return refusef("%s was not renumbered, since %s would not be read as that record", r, w.shown(n.newPath(r.Path)))
	}
	w.sayf("%s is now %s, at %s.", r, now, w.shown(now.Path))
	w.Messages = append(w.Messages, report...)
	n.setVerdict(now)
	if err := n.noteIfFrozen(now); err != nil {
		return err
	}
	return w.preserve("first make what lifts or amends it name the record beyond doubt")
}

// choose finds the record to move, and the history of any that share its number.
func (n *renumbering) choose(name string) (err error) {
	n.record, err = n.Record(name)
	ambiguous, isAmbiguous := errors.AsType[*workspace.AmbiguousError](err)
	switch {
	case isAmbiguous && len(twinsOf(ambiguous.Records[0])) == len(ambiguous.Records):
		n.twins = ambiguous.Records
	case err != nil:
		return err
	default:
		n.twins = twinsOf(n.record)
	}
	if len(n.twins) > 1 {
		var historyErr error
		if n.history, historyErr = n.snap.History(n.ctx).Twins(n.twins); historyErr != nil {
			n.history = nil
			n.notef("history cannot tell the records with this number apart: %v", historyErr)
		}
	}
	if !isAmbiguous || n.history == nil {
		return err
	}
	newcomer := n.history.Newcomer()
	if newcomer == nil {
		return err
	}
	n.record, err = n.Record(n.shown(newcomer.Path))
	return err
}

// twinsOf returns the records of a log whose ids are the same as one's.
func twinsOf(r *records.Record) []*records.Record {
	return slices.DeleteFunc(r.Log.Lookup(r.Ref), func(other *records.Record) bool {
		return other.Number != r.Number || letterOf(other) != letterOf(r)
	})
}

// letterOf returns the "a" of ADR-7a, or "".
func letterOf(r *records.Record) string {
	return r.ID[strings.LastIndex(r.ID, r.Digits)+len(r.Digits):]
}

// readName takes the record's file name apart, and refuses one that cannot take another number.
func (n *renumbering) readName() error {
	r := n.record
	switch {
	case r.Number == "":
		return refusef("%s has no number", r)
	case r.Shared:
		return refusef("%s is a section of %s, and only a record with a file of its own can be renumbered", r, r.Path)
	case !slices.Contains(n.repo.Logs, r.Log):
		return refusef("%s is in an archive that has numbers of its own", r)
	}
	if why := n.whyLinked(r.Path); why != "" {
		return refusef("%s was not renumbered, since %s", r, why)
	}
	n.numbered = draft.NumberedPath(r)
	n.stem, _ = draft.SplitName(r)
	n.old = r.Digits + letterOf(r)
	beforeSlug := n.stem
	if r.Slug != "" {
		beforeSlug = n.stem[:max(0, strings.LastIndex(n.stem, r.Slug))]
	}
	at := strings.LastIndex(beforeSlug, n.old)
	if at < 0 {
		return refusef("%s was not renumbered, since its number is not in its file's name", r)
	}
	n.lead = n.stem[:at]
	return nil
}

// newPath returns where one of the record's files will be.
func (n *renumbering) newPath(file string) string {
	at := len(n.numbered) - len(path.Base(n.numbered)) + len(n.lead)
	return file[:at] + n.digits + file[at+len(n.old):]
}

// move renames the record's file, or all the files in its folder.
func (n *renumbering) move() error {
	files := []string{n.record.Path}
	if n.numbered != n.record.Path {
		files = tree.Below(n.repo.Files, n.numbered)
	}
	for _, file := range files {
		f, err := n.plan.Read(file)
		if err != nil {
			return err
		}
		if err := n.plan.Move(f, n.newPath(file)); err != nil {
			return err
		}
	}
	for _, file := range n.repo.Files {
		goesWithIt := n.record.Slug != "" && strings.HasPrefix(path.Base(file), n.stem)
		if goesWithIt && !slices.Contains(files, file) && n.repo.At(file) == nil {
			n.notef("%s is named after the record, and keeps its name", n.shown(file))
		}
	}
	return nil
}

// noteIfFrozen has a frozen record say what its number was, if others have known it by that number alone.
func (n *renumbering) noteIfFrozen(now *records.Record) error {
	if !frozentext.IsFrozen(n.record) {
		return nil
	}
	past, _ := n.snap.History(n.ctx).Before() // without one, nothing is frozen
	if past == nil {
		return nil
	}
	old := past.Was(n.record)
	if old == nil || old.Status == records.Proposed || len(past.Log(n.record.Log).Find(old.Ref)) > 1 {
		return nil
	}
	e := edit.Of(now)
	e.NoteRenumbering(n.today, old.Digits)
	return n.apply(e)
}

// setVerdict keeps a citation that was listed as left alone from refusing the change.
func (n *renumbering) setVerdict(now *records.Record) {
	n.citations = true
	n.refused = n.record.ID + " was not renumbered"
	n.formerIDs = map[string]string{now.ID: n.record.ID}
	blocks := n.blocks
	n.blocks = func(f finding.Finding, isNew bool) bool { return f.Rule != "citation-missing" && blocks(f, isNew) }
}

// editMentions gives the new number to each mention of the record. It returns what to tell the user.
func (n *renumbering) editMentions() ([]string, error) {
	files, err := n.mayMention()
	if err != nil {
		return nil, err
	}
	var left []string
	changed, changedFiles := 0, 0
	for _, file := range files {
		found := n.mentionsIn(file)
		for _, at := range slices.Sorted(maps.Keys(found.left)) {
			left = append(left, fmt.Sprintf("  %s:%d: %s", n.shown(file.Path), file.Pos(at).Line, found.left[at]))
		}
		if len(found.edits) == 0 {
			continue
		}
		if err := n.plan.Edit(file.File, found.sortedEdits()...); err != nil {
			return nil, err
		}
		changed += len(found.edits)
		changedFiles++
	}
	if n.history != nil && n.history.Err() != nil {
		n.notef("some of history could not be read: %v", n.history.Err())
	}

	var report []string
	if changed > 0 {
		places := suggest.Count(changed, "place")
		report = append(report, fmt.Sprintf("Changed the number in %s, in %s.", places, suggest.Count(changedFiles, "file")))
	}
	if left = slices.Compact(left); len(left) > 0 {
		report = append(report, "These were left alone. Edit those that mean this record:")
	}
	return append(report, left...), nil
}
