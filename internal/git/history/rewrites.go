package history

import (
	"slices"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/internal/git"
)

// rewrites knows which commits are copies, as a rebase makes them.
type rewrites struct {
	history  *History
	stamps   map[string]stamp      // of the commits in today's history
	alike    map[identity]int      // how many of those have each identity
	replaced map[identity][]string // the commits that only a reflog keeps, newest first
}

// An identity is what a rebase keeps of a commit.
type identity struct {
	author, subject string
	written         int64
}

type stamp struct {
	identity
	committed int64
}

// readRewrites reads the commits that some heads descend from, and those that only a reflog keeps.
func (h *History) readRewrites(heads []string) (*rewrites, error) {
	const format = "--format=%H%x00%at%x00%ct%x00%ae%x00%s"
	current, err := h.git(slices.Concat([]string{"log", "-z", format}, heads, []string{"--"})...)
	if err != nil {
		return nil, err
	}
	logged, err := h.git("log", "-z", format, "--walk-reflogs", "--all", "--")
	if err != nil {
		return nil, err
	}
	r := &rewrites{history: h, stamps: map[string]stamp{}, alike: map[identity]int{}, replaced: map[identity][]string{}}
	for fields := range slices.Chunk(git.Fields(current), stampFields) {
		s := readStamp(fields)
		r.stamps[fields[0]] = s
		r.alike[s.identity]++
	}
	for fields := range slices.Chunk(git.Fields(logged), stampFields) {
		s := readStamp(fields)
		_, isCurrent := r.stamps[fields[0]]
		if !isCurrent {
			r.replaced[s.identity] = append(r.replaced[s.identity], fields[0])
		}
	}
	return r, nil
}

const stampFields = 5

func readStamp(fields []string) stamp {
	if len(fields) < stampFields {
		return stamp{}
	}
	written, _ := strconv.ParseInt(fields[1], 10, 64)
	committed, _ := strconv.ParseInt(fields[2], 10, 64)
	return stamp{identity: identity{author: fields[3], subject: fields[4], written: written}, committed: committed}
}

// original returns the commit that one is a copy of, or else that commit itself.
func (r *rewrites) original(commit string) string {
	id := r.stamps[commit].identity
	for _, earlier := range slices.Backward(r.replaced[id]) {
		// A script may make several commits in one second, with one subject.
		if r.alike[id] == 1 || r.changeOf(earlier) == r.changeOf(commit) {
			return earlier
		}
	}
	return commit
}

// changeOf returns what a commit adds and removes, wherever in its files that is.
func (r *rewrites) changeOf(commit string) string {
	patch, err := r.history.git("show", "--format=", "--unified=0", commit, "--")
	if err != nil {
		return commit // which is like no other
	}
	var change strings.Builder
	for line := range strings.Lines(patch) {
		if line[0] == '+' || line[0] == '-' {
			change.WriteString(line)
		}
	}
	return change.String()
}

// together reports whether one rebase made two commits, to judge by their times: one
// author had written both before either was committed, and that was at one moment.
func (r *rewrites) together(a, b string) bool {
	const moment = 10 // seconds
	first, second := r.stamps[a], r.stamps[b]
	earlier, later := min(first.committed, second.committed), max(first.committed, second.committed)
	bothWereWritten := max(first.written, second.written) < earlier
	return b != "" && first.author == second.author && bothWereWritten && later-earlier <= moment
}
