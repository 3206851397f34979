package history

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
)

// Numbers tells which records have ever had each number.
type Numbers struct {
	holders map[family][]holder
	partial bool // the clone lacks the older commits
}

// A family is a whole number in one log.
type family struct {
	log    *records.Log
	number int
}

// A holder is a record under one of its names.
type holder struct {
	fileName
	life *life
}

// A Fate is what became of the records that had a number.
type Fate struct {
	Renumbered []*records.Record // those that have other numbers today
	Digits     string            // the old number, as a file's name had it
	Others     bool              // another record has had the number too, or may have
}

// Numbers reads every commit that HEAD descends from.
func (h *History) Numbers() (*Numbers, error) {
	numbers := &Numbers{holders: map[family][]holder{}}
	if len(h.repo.Logs) == 0 || h.Base().Head == "" {
		return numbers, nil
	}
	traced, err := h.trace()
	if err != nil {
		return nil, err
	}
	numbers.partial = h.Shallow()
	homes := formerHomes(traced.lives)
	for _, l := range traced.lives {
		if l.now == nil && isCompanion(l.last()) {
			continue
		}
		for _, name := range l.names {
			log := logAround(h.repo, name.folder)
			if log == nil {
				log = homes[name.folder]
			}
			key := family{log: log, number: name.Family()}
			numbers.holders[key] = append(numbers.holders[key], holder{fileName: name, life: l})
		}
	}
	return numbers, nil
}

// isCompanion reports whether a page only went with the record of its number: "0007-migration-plan.md".
func isCompanion(name fileName) bool {
	words := strings.Split(outline.Slug(name.Slug), "-")
	return lexicon.NamesCompanion(words[len(words)-1])
}

// logAround returns the innermost log that holds a folder, or nil.
func logAround(repo *records.Repo, folder string) (innermost *records.Log) {
	for _, log := range repo.Logs {
		isDeeper := innermost == nil || len(log.Dir) > len(innermost.Dir)
		if isDeeper && tree.Within(folder, log.Dir) {
			innermost = log
		}
	}
	return innermost
}

// formerHomes returns the log that each folder held, to judge by the records that left it and kept their numbers.
func formerHomes(lives []*life) map[string]*records.Log {
	homes := map[string]*records.Log{}
	for _, l := range lives {
		for i := len(l.names) - 1; l.now != nil && i > 0; i-- {
			if from, to := l.names[i-1], l.names[i]; from.Ref == to.Ref {
				homes[from.folder] = l.now.Log
			}
		}
	}
	return homes
}

// Fate says what became of a number in a log. The letter is the "a" of 7a, or "".
func (n *Numbers) Fate(log *records.Log, ref records.Ref, letter string) Fate {
	fate := Fate{Others: n.partial || log.Archive.Lookup(ref) != nil}
	for _, h := range n.holders[family{log: log, number: ref.Family()}] {
		if !h.answersTo(ref, letter) {
			continue
		}
		now := h.life.now
		if now == nil || now.Log != log || now.Number == "" || slices.Contains(log.Lookup(ref), now) {
			fate.Others = true
			continue
		}
		fate.Renumbered = append(fate.Renumbered, now)
		fate.Digits = h.Digits
	}
	fate.Renumbered = records.Sorted(fate.Renumbered)
	return fate
}

// answersTo reports whether a citation of the name's family would have meant this name.
func (name fileName) answersTo(ref records.Ref, letter string) bool {
	otherMember := strings.Contains(ref.Number, ".") && name.Number != ref.Number
	otherLetter := letter != "" && name.Letter != letter
	otherOwner := ref.Owner != "" && !strings.EqualFold(name.Owner, ref.Owner)
	return !otherMember && !otherLetter && !otherOwner && strings.EqualFold(name.Series, ref.Series)
}
