package status

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/author"
	"github.com/adrvet/adrvet/internal/command/removal"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/command/why"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule/finding"
)

// removals lists the cuts and retires that are not enacted yet.
func (s *survey) removals() error {
	worklist, err := removal.Find(s.ctx, s.snap, false)
	if err != nil {
		return err
	}
	chore := view.Chore{
		Kind:   "removals",
		Title:  "Removals that are not enacted",
		Advice: "List what is left of each. Once nothing is, and that is committed, the same command closes it:",
	}
	for _, r := range openRemovals(s.snap.Repo()) {
		isLeftOfIt := func(f finding.Finding) bool {
			inItsLog := slices.Contains(s.snap.Repo().LogsFor(f.Pos.Filename), r.Log)
			return f.Rule == "citation-enactment" && f.Subject == r.ID && inItsLog
		}
		s.take(isLeftOfIt)
		left := 0
		for _, f := range worklist.Findings {
			if isLeftOfIt(f) {
				left++
			}
		}
		item := itemOf(r)
		item.Text = fmt.Sprintf("%s left: %s", suggest.Count(left, "place"), r.Title)
		chore.Items = append(chore.Items, item)
		chore.Commands = append(chore.Commands, s.command("enact", s.name(r), "HEAD"))
	}
	s.add(chore)
	return nil
}

func openRemovals(repo *records.Repo) []*records.Record {
	var decisions []*records.Record
	for _, log := range repo.Logs {
		for _, capability := range log.Ledger() {
			decisions = append(decisions, capability.Cut())
		}
		for _, target := range log.Retired() {
			decisions = append(decisions, target.Decision)
		}
	}
	return records.Sorted(slices.DeleteFunc(decisions, func(r *records.Record) bool { return r == nil || r.Enacted() }))
}

// concerns lists the open concerns. Its commands leave the answer empty, which is refused until it is filled in.
func (s *survey) concerns() {
	chore := view.Chore{
		Kind:   "concerns",
		Title:  "Open concerns",
		Advice: "Fill in each answer, and where it was given:",
	}
	for r := range s.snap.Repo().Records() {
		if !r.Typed() || r.Standing().Stale() {
			continue
		}
		for i, concern := range r.Front.Get("concern").Each() {
			if !author.IsOpen(concern) {
				continue
			}
			s.take(func(f finding.Finding) bool {
				return f.Rule == "consideration" && f.Severity == finding.Warning && f.Pos == concern.Pos
			})
			item := itemOf(r)
			item.Text = concern.Get("said").String()
			chore.Items = append(chore.Items, item)
			answer := s.command("concern", s.name(r), "--entry", strconv.Itoa(i+1), "--answer", "", "--via", "")
			chore.Commands = append(chore.Commands, answer)
		}
	}
	s.add(chore)
}

// unbound lists the records in force that nobody would meet by working on the code.
func (s *survey) unbound() error {
	list, err := why.Unbound(s.ctx, s.snap)
	if err != nil {
		return err
	}
	// A removal is meant to leave no code.
	list = slices.DeleteFunc(list, func(r *records.Record) bool {
		return r.Verb() == "cut" || r.Verb() == "retire" || r.Cuts() != nil
	})
	if len(list) == 0 {
		return nil
	}
	chore := view.Chore{
		Kind:     "unbound",
		Title:    "Records in force that bind no code",
		Advice:   "Cite each in the code that it is about, or archive it if it no longer holds. Read the first:",
		Commands: []string{s.command("show", s.name(list[0]))},
	}
	for _, r := range list {
		chore.Items = append(chore.Items, itemOf(r))
	}
	s.add(chore)
	return nil
}
