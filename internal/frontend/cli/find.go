package cli

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
)

// find returns the one record that an argument names: by number (7, 007 or
// ADR-N), by the stem of its file name, or by path. The logs nearest the
// working directory are tried first, then the others, then the archives.
func (a *app) find(repo *records.Repo, arg string) (*records.Record, error) {
	var archives []*records.Log
	for _, log := range repo.Logs {
		for old := log.Archive; old != nil; old = old.Archive {
			archives = append(archives, old)
		}
	}
	if found := a.inFile(repo, arg); len(found) > 0 {
		return only(arg, found)
	}
	for _, logs := range [][]*records.Log{a.nearestLogs(repo), repo.Logs, archives} {
		var found, family []*records.Record
		for _, log := range logs {
			exact, members := named(log, arg)
			found, family = append(found, exact...), append(family, members...)
		}
		if len(found) > 0 {
			return only(arg, found)
		} else if len(family) > 0 {
			return nil, fmt.Errorf("%s is a family with no record of that exact number; name %s", arg, suggest.Join(records.IDs(family), "or"))
		}
	}
	if _, ok := records.ParseRef(arg); ok {
		return nil, fmt.Errorf("there is no record %s; adrvet list shows them all", arg)
	}
	return nil, fmt.Errorf("%q is not the number, file name or path of a record; adrvet list shows them all", arg)
}

// nearestLogs returns the log whose folder holds the working directory, or else those that govern it.
func (a *app) nearestLogs(repo *records.Repo) []*records.Log {
	here := tree.Relative(repo.Root, a.dir)
	logs := repo.LogsFor(here)
	var inside *records.Log
	for _, log := range logs {
		if log.Dir != "." && tree.Within(here, log.Dir) && (inside == nil || tree.Within(log.Dir, inside.Dir)) {
			inside = log
		}
	}
	if inside != nil {
		return []*records.Log{inside}
	}
	return logs
}

// inFile returns the records at a path from the working directory, or else from the root.
func (a *app) inFile(repo *records.Repo, arg string) []*records.Record {
	file := path.Clean(strings.ReplaceAll(arg, `\`, "/"))
	if root, rel, err := a.locate(arg); err == nil {
		file = tree.Relative(repo.Root, root+"/"+rel)
	}
	var found []*records.Record
	for r := range repo.Records() {
		if r.Path == file {
			found = append(found, r)
		}
	}
	return found
}

// named returns the records of a log that arg names exactly, and the family of its number.
func named(log *records.Log, arg string) (exact, family []*records.Record) {
	ref, numbered := records.ParseRef(arg)
	if numbered {
		family = log.Lookup(ref)
		exact = slices.DeleteFunc(slices.Clone(family), func(r *records.Record) bool { return r.Number != ref.Number })
		// 7 is not 7a, where both exist.
		if plain := slices.DeleteFunc(slices.Clone(exact), func(r *records.Record) bool { return !strings.HasSuffix(r.ID, r.Digits) }); len(plain) > 0 {
			exact = plain
		}
	}
	if len(exact) > 0 {
		return exact, family
	}
	for _, r := range log.Records {
		base := path.Base(r.Path)
		if strings.EqualFold(arg, r.ID) || !r.Shared && (arg == base || arg == strings.TrimSuffix(base, path.Ext(base))) || sameLettered(arg, r) {
			exact = append(exact, r)
		}
	}
	return exact, family
}

// sameLettered reports whether arg is a number and a letter, such as 7a, that r has too.
func sameLettered(arg string, r *records.Record) bool {
	if arg == "" || r.Number == "" || strings.HasSuffix(r.ID, r.Digits) {
		return false
	}
	ref, ok := records.ParseRef(arg[:len(arg)-1])
	return ok && ref.Number == r.Number && strings.EqualFold(arg[len(arg)-1:], r.ID[len(r.ID)-1:])
}

func only(arg string, found []*records.Record) (*records.Record, error) {
	if len(found) == 1 {
		return found[0], nil
	}
	var list strings.Builder
	for _, r := range found {
		fmt.Fprintf(&list, "\n  %s  %s", r.ID, r.Path)
	}
	if found[0].Path == found[1].Path {
		return nil, fmt.Errorf("%s is ambiguous: one file holds %s; name one by a number of its own:%s", arg, suggest.Count(len(found), "record"), list.String())
	}
	return nil, fmt.Errorf("%s is ambiguous; name one of these by its path:%s", arg, list.String())
}
