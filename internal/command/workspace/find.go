package workspace

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
)

// Find returns the one record that a name means: its number (7, 007 or ADR-N),
// the stem of its file name, or its path. The logs nearest the working
// directory are tried first, then the others, then the archives. "platform ADR-N" is an upstream's.
func (w Workspace) Find(repo *records.Repo, name string) (*records.Record, error) {
	if found := w.inFile(repo, name); len(found) > 0 {
		return only(name, found)
	}
	id, choices := w.whereToLook(repo, name)
	for _, logs := range choices {
		var found, family []*records.Record
		for _, log := range logs {
			exact, members := named(log, id)
			found = append(found, exact...)
			family = append(family, members...)
		}
		if len(found) > 0 {
			return only(name, found)
		}
		if len(family) > 0 {
			members := suggest.Join(records.IDs(family), "or")
			return nil, fmt.Errorf("%s is a family with no record of that exact number; name %s", name, members)
		}
	}
	if ref, ok := records.ParseRef(id); ok {
		if theirs := repo.InUpstreams(ref); id == name && theirs != nil {
			return nil, fmt.Errorf("there is no record %s here; name an upstream's in full, as in %s", name, theirs[0])
		}
		return nil, fmt.Errorf("there is no record %s; adrvet list shows them all", name)
	}
	return nil, fmt.Errorf("%q is not the number, file name or path of a record; adrvet list shows them all", name)
}

// whereToLook returns a name without that of any upstream, and the logs in which to look for it, the likeliest first.
func (w Workspace) whereToLook(repo *records.Repo, name string) (id string, choices [][]*records.Log) {
	owner, rest := records.CutOwner(name)
	if u := repo.Upstream(owner); u != nil && u.Log != nil {
		return rest, [][]*records.Log{{u.Log}}
	}
	here := tree.Relative(repo.Root, w.Dir)
	return name, [][]*records.Log{w.NearestLogs(repo), repo.CitedFrom(here), repo.Logs, archives(repo)}
}

// FindOwn is [Workspace.Find] for a command that changes a record, or runs what it says. It refuses an upstream's.
func (w Workspace) FindOwn(repo *records.Repo, name string) (*records.Record, error) {
	r, err := w.Find(repo, name)
	if err == nil && r.Log.Upstream != "" {
		return nil, &UpstreamError{Record: r}
	}
	return r, err
}

// An UpstreamError reports a name that means a record of another repository.
type UpstreamError struct{ Record *records.Record }

func (e *UpstreamError) Error() string {
	return fmt.Sprintf("%s belongs to upstream %s, so it is changed, and its checks are run, only there",
		e.Record, e.Record.Log.Upstream)
}

func archives(repo *records.Repo) []*records.Log {
	var all []*records.Log
	for _, log := range repo.Logs {
		for old := log.Archive; old != nil; old = old.Archive {
			all = append(all, old)
		}
	}
	return all
}

// inFile returns the records at a path from the working directory, or else from the root.
func (w Workspace) inFile(repo *records.Repo, name string) []*records.Record {
	file := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if at, err := w.Locate(name); err == nil {
		file = tree.Relative(repo.Root, at.Root+"/"+at.Path)
	}
	var found []*records.Record
	for r := range repo.AllRecords() {
		if r.Path == file {
			found = append(found, r)
		}
	}
	return found
}

// named returns the records of a log that a name means exactly, and the family of its number.
func named(log *records.Log, name string) (exact, family []*records.Record) {
	if ref, ok := records.ParseRef(name); ok {
		family = log.Lookup(ref)
		exact = withNumber(family, ref.Number)
	}
	if len(exact) > 0 {
		return exact, family
	}
	for _, r := range log.Records {
		id := strings.TrimPrefix(r.ID, log.Upstream+" ")
		if strings.EqualFold(name, id) || isFileName(name, r) || isNumberAndLetter(name, r) {
			exact = append(exact, r)
		}
	}
	return exact, family
}

// withNumber returns the records that have a number. Where both 7 and 7a exist, 7 is not 7a.
func withNumber(family []*records.Record, number string) []*records.Record {
	found := slices.DeleteFunc(slices.Clone(family), func(r *records.Record) bool { return r.Number != number })
	if plain := slices.DeleteFunc(slices.Clone(found), hasLetter); len(plain) > 0 {
		return plain
	}
	return found
}

// hasLetter reports whether a record's id goes on after its digits, as 7a does.
func hasLetter(r *records.Record) bool { return !strings.HasSuffix(r.ID, r.Digits) }

// isFileName reports whether a name is that of the record's own file, with or without the extension.
func isFileName(name string, r *records.Record) bool {
	if r.Shared {
		return false
	}
	file := path.Base(r.Path)
	return name == file || name == strings.TrimSuffix(file, path.Ext(file))
}

// isNumberAndLetter reports whether a name is the record's number and letter, such as 7a.
func isNumberAndLetter(name string, r *records.Record) bool {
	if name == "" || r.Number == "" || !hasLetter(r) {
		return false
	}
	last := len(name) - 1
	ref, ok := records.ParseRef(name[:last])
	sameLetter := strings.EqualFold(name[last:], r.ID[len(r.ID)-1:])
	return ok && ref.Number == r.Number && sameLetter
}

// only returns the one record that was found, or an error that lists the choices.
func only(name string, found []*records.Record) (*records.Record, error) {
	if len(found) == 1 {
		return found[0], nil
	}
	return nil, &AmbiguousError{Name: name, Records: found}
}

// An AmbiguousError reports a name that means several records.
type AmbiguousError struct {
	Name    string
	Records []*records.Record
}

func (e *AmbiguousError) Error() string {
	name, found := e.Name, e.Records
	var list strings.Builder
	for _, r := range found {
		fmt.Fprintf(&list, "\n  %s  %s", r.ID, r.Path)
	}
	if found[0].Path == found[1].Path {
		return fmt.Sprintf("%s is ambiguous: one file holds %s; name one by a number of its own:%s",
			name, suggest.Count(len(found), "record"), list.String())
	}
	return fmt.Sprintf("%s is ambiguous; name one of these by its path:%s", name, list.String())
}
