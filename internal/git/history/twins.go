package history

// This file tells which of several records with one number a line was written about.

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/records"
)

// Twins is the history of some records that share a number.
type Twins struct {
	history *History
	all     []*records.Record
	paths   map[*records.Record][]string // that each has had under this number
	added   map[*records.Record]string   // the commit that gave each the number; "" if none has yet
	heads   []string                     // HEAD and, in the middle of a merge, the other side

	blamed   map[string][]origin          // by file
	holding  map[string][]*records.Record // by commit
	rewrites *rewrites
	err      error
}

// Twins reads the history of some records that share a number.
func (h *History) Twins(all []*records.Record) (*Twins, error) {
	if h.Base().Head == "" {
		return nil, h.Base().err
	}
	traced, err := h.trace()
	if err != nil {
		return nil, err
	}
	t := &Twins{
		history: h,
		all:     all,
		paths:   map[*records.Record][]string{},
		added:   map[*records.Record]string{},
		heads:   traced.heads,
		blamed:  map[string][]origin{},
		holding: map[string][]*records.Record{},
	}
	for _, r := range all {
		l := traced.living[r.Path]
		if l == nil {
			return nil, errors.New(r.Path + " is not a file of its own")
		}
		for _, name := range slices.Backward(l.names) {
			if name.Number == r.Number {
				t.paths[r] = append(t.paths[r], name.path)
				t.added[r] = name.since
			}
		}
	}
	t.rewrites, err = h.readRewrites(t.heads)
	return t, err
}

// Err returns the first failure of git. An answer that needed it was nil.
func (t *Twins) Err() error { return t.err }

func (t *Twins) git(args ...string) (string, bool) {
	out, err := t.history.git(args...)
	t.err = cmp.Or(t.err, err)
	return out, err == nil
}

// in returns those of the records that a commit has under the number.
func (t *Twins) in(commit string) []*records.Record {
	if found, known := t.holding[commit]; known {
		return found
	}
	tree, err := ReadTree(t.history.ctx, t.history.repo.Root, commit, t.allPaths()...)
	if err != nil {
		t.err = cmp.Or(t.err, err)
		return t.all // which tells nothing
	}
	t.holding[commit] = t.those(func(r *records.Record) bool { return slices.ContainsFunc(t.paths[r], tree.Has) })
	return t.holding[commit]
}

func (t *Twins) allPaths() []string { return slices.Concat(slices.Collect(maps.Values(t.paths))...) }

func (t *Twins) those(passes func(*records.Record) bool) []*records.Record {
	return slices.DeleteFunc(slices.Clone(t.all), func(r *records.Record) bool { return !passes(r) })
}

func only(list []*records.Record) *records.Record {
	if len(list) != 1 {
		return nil
	}
	return list[0]
}

// Newcomer returns the record that was the last to reach the base's branch, or has yet to. It is nil for a tie.
func (t *Twins) Newcomer() *records.Record {
	tip := cmp.Or(t.history.Base().Tip, t.heads[0])
	merged := t.in(tip)
	unmerged := t.those(func(r *records.Record) bool { return !slices.Contains(merged, r) })
	switch len(unmerged) {
	case 0:
		return t.lastOn(tip)
	case 1:
		return unmerged[0]
	}
	uncommitted := t.those(func(r *records.Record) bool { return !slices.Contains(t.in(t.heads[0]), r) })
	if len(uncommitted) > 0 {
		return only(uncommitted)
	}
	return t.lastOn(t.heads[0])
}

// lastOn returns the record that a line of first parents gained last, given a commit that has them all.
func (t *Twins) lastOn(commit string) *records.Record {
	out, _ := t.git(append([]string{"rev-list", "--first-parent", commit, "--"}, t.allPaths()...)...)
	for earlier := range strings.FieldsSeq(out) {
		if had := t.in(earlier); len(had) < len(t.all) {
			return only(t.those(func(r *records.Record) bool { return !slices.Contains(had, r) }))
		}
	}
	return nil
}

// Whose returns the record that the number means on a line of the work tree, or nil if history cannot tell.
func (t *Twins) Whose(file string, line int) *records.Record {
	origin, ok := t.originOf(file, line)
	if !ok {
		return nil
	}
	commit := origin.commit
	if commit == "" {
		return t.ifNewText(origin, t.those(func(r *records.Record) bool { return t.added[r] == "" }))
	}

	// A rebase shows a commit a record that its author never saw.
	first := t.rewrites.original(commit)
	if first == commit {
		rebasedWith := t.those(func(r *records.Record) bool { return t.rewrites.together(commit, t.added[r]) })
		if len(rebasedWith) > 0 {
			return t.ifNewText(origin, rebasedWith)
		}
	}
	seen := t.in(first)
	switch {
	case len(seen) == 0: // the line came before its record, on the same branch
		return only(t.those(func(r *records.Record) bool { return t.leadsTo(first, t.rewrites.original(t.added[r])) }))
	case len(seen) == 1 && len(t.in(commit)) == 1:
		return seen[0]
	case len(seen) == 1:
		return t.ifNewText(origin, seen)
	}
	// Whoever adds a record under a number does not know that it is taken.
	return t.ifNewText(origin, t.those(func(r *records.Record) bool { return t.added[r] == commit }))
}

func (t *Twins) leadsTo(ancestor, commit string) bool {
	if commit == "" {
		return true // the record is in the work tree, which every line leads to
	}
	_, err := t.history.git("merge-base", "--is-ancestor", ancestor, commit) // it fails for no
	return err == nil
}

// ifNewText returns the only candidate, unless the line may be another that had the number and was reworded.
func (t *Twins) ifNewText(o origin, candidates []*records.Record) *records.Record {
	r := only(candidates)
	if r == nil || t.rewords(o, r.Number) {
		return nil
	}
	return r
}
