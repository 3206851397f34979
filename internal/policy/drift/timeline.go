package drift

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/internal/policy/named"
)

// A timeline is how files came, moved and went.
type timeline struct {
	age      map[*history.Commit]int // 0 for the newest
	arrivals map[string][]move       // by the new path, newest first
	exits    map[string][]move       // by the old path, newest first

	// lastChange is the newest commit that added or removed a file, or any file below a folder.
	lastChange map[string]change
	// byBaseName lists the paths whose last change was a removal.
	byBaseName map[string][]string
	// removedWords has the longest word in the last element of each of those paths.
	removedWords map[string]bool
}

// A move is the addition, the deletion or the renaming of a file.
type move struct {
	history.FileChange
	commit *history.Commit
}

type change struct {
	commit  *history.Commit
	removed bool // it took files from there, and added none
}

// newTimeline indexes commits, which come newest first.
func newTimeline(commits []*history.Commit) *timeline {
	t := &timeline{
		age:          map[*history.Commit]int{},
		arrivals:     map[string][]move{},
		exits:        map[string][]move{},
		lastChange:   map[string]change{},
		byBaseName:   map[string][]string{},
		removedWords: map[string]bool{},
	}
	for age, commit := range commits {
		t.age[commit] = age
		for _, file := range commit.Files {
			if file.To != "" && file.To != file.From {
				t.arrivals[file.To] = append(t.arrivals[file.To], move{FileChange: file, commit: commit})
				t.note(file.To, change{commit: commit})
			}
		}
		for _, file := range commit.Files {
			if file.From != "" && file.From != file.To {
				t.exits[file.From] = append(t.exits[file.From], move{FileChange: file, commit: commit})
				t.note(file.From, change{commit: commit, removed: true})
			}
		}
	}
	return t
}

// note records a change to a file and its folders, where no newer one is known.
func (t *timeline) note(file string, c change) {
	for name := file; name != "." && t.lastChange[name].commit == nil; name = path.Dir(name) {
		t.lastChange[name] = c
		if c.removed {
			base := path.Base(name)
			t.byBaseName[base] = append(t.byBaseName[base], name)
			t.removedWords[longestWord(base)] = true
		}
	}
}

func longestWord(text string) string {
	longest := ""
	for start, end := range named.Words(text) {
		if end-start > len(longest) {
			longest = text[start:end]
		}
	}
	return longest
}

// remover returns the commit that last took a file away, or any file from a folder. It is nil if files came since.
func (t *timeline) remover(name string) *history.Commit {
	if last := t.lastChange[name]; last.removed {
		return last.commit
	}
	return nil
}

// pathBefore returns the path that one of today's files had just before a commit, or "" if it came later.
func (t *timeline) pathBefore(commit *history.Commit, file string) string {
	reached := -1
	for file != "" {
		i := slices.IndexFunc(t.arrivals[file], func(m move) bool { return t.age[m.commit] > reached })
		if i < 0 || t.age[t.arrivals[file][i].commit] > t.age[commit] {
			break
		}
		arrival := t.arrivals[file][i]
		reached = t.age[arrival.commit]
		file = arrival.From
	}
	return file
}

// pathToday returns the path that a file has today, given the one that it had before a commit. It is "" if deleted.
func (t *timeline) pathToday(commit *history.Commit, file string) string {
	reached := t.age[commit] + 1
	for file != "" {
		exits := t.exits[file]
		later := slices.IndexFunc(exits, func(m move) bool { return t.age[m.commit] >= reached })
		if later < 0 {
			later = len(exits)
		}
		if later == 0 {
			break
		}
		exit := exits[later-1]
		reached = t.age[exit.commit]
		file = exit.To
	}
	return file
}

// folderToday returns where most of the files that a commit took from a folder are today, or "".
func (t *timeline) folderToday(commit *history.Commit, folder string) string {
	votes := map[string]int{}
	files := 0
	for _, file := range commit.Files {
		if rest, inside := strings.CutPrefix(file.From, folder+"/"); inside {
			files++
			if moved, keptName := strings.CutSuffix(t.pathToday(commit, file.From), "/"+rest); keptName {
				votes[moved]++
			}
		}
	}
	for moved, count := range votes {
		if 2*count > files {
			return moved
		}
	}
	return ""
}

// edits reports whether a commit changed a file, given the path that it had before.
func (t *timeline) edits(commit *history.Commit, file string) bool {
	return slices.ContainsFunc(commit.Files, func(f history.FileChange) bool { return f.From == file })
}
