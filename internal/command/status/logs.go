package status

// This file has the chores that keep a log itself in order.

import (
	"slices"

	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule/finding"
)

// duplicates offers to renumber the records that share a number.
func (s *survey) duplicates() {
	chore := view.Chore{
		Kind:   "duplicates",
		Title:  "Numbers that two records share",
		Advice: "Move one to a free number. If the other is the newer, give its path instead:",
	}
	for _, f := range s.take(s.isDuplicate) {
		r := s.snap.Repo().At(f.Pos.Filename)
		item := itemOf(r)
		item.Text = "the other is " + s.path(f.Related[0].Pos.Filename)
		chore.Items = append(chore.Items, item)
		chore.Commands = append(chore.Commands, s.command("renumber", s.path(r.Path)))
	}
	s.add(chore)
}

// isDuplicate reports whether a finding is about two files with one number.
func (s *survey) isDuplicate(f finding.Finding) bool {
	if f.Rule != "numbering" || len(f.Related) == 0 {
		return false
	}
	r := s.snap.Repo().At(f.Pos.Filename)
	other := s.snap.Repo().At(f.Related[0].Pos.Filename)
	return r != nil && other != nil && r != other && !r.Shared && r.Key() == other.Key()
}

// indexes offers to mend each index that is out of date.
func (s *survey) indexes() {
	findings := s.take(func(f finding.Finding) bool { return f.Rule == "index" && s.logOfIndex(f.Pos.Filename) != nil })
	var commands []string
	for _, f := range findings {
		command := s.command("index")
		if len(s.snap.Repo().Logs) > 1 {
			command = "adrvet index --dir " + shellWord(s.path(s.logOfIndex(f.Pos.Filename).Dir))
		}
		if !slices.Contains(commands, command) {
			commands = append(commands, command)
		}
	}
	s.add(view.Chore{
		Kind:  "index",
		Title: "Indexes that are out of date",
		Items: tally(findings, func(f finding.Finding) view.Item {
			return view.Item{Name: s.path(f.Pos.Filename), Text: f.Message}
		}),
		Advice:   "Mend them:",
		Commands: commands,
	})
}

// logOfIndex returns the innermost log that holds a page, or else the only one that governs it, or nil.
func (s *survey) logOfIndex(page string) *records.Log {
	repo := s.snap.Repo()
	if len(repo.Logs) == 1 {
		return repo.Logs[0]
	}
	var holder *records.Log
	for _, log := range repo.Logs {
		isDeeper := holder == nil || tree.Within(log.Dir, holder.Dir)
		if isDeeper && tree.Within(page, log.Dir) {
			holder = log
		}
	}
	if governing := repo.LogsFor(page); holder == nil && len(governing) == 1 {
		return governing[0]
	}
	return holder
}
