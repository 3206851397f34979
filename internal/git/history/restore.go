package history

import (
	"slices"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/git"
)

// Restore returns what the commit had in each file that has changed since. The contents
// are nil if it had no such file, or none that adrvet would have read.
func (p *Past) Restore() (map[string][]byte, error) {
	changed, err := p.changed()
	if err != nil {
		return nil, err
	}
	contents := map[string][]byte{}
	for _, file := range slices.Concat(changed, p.changedInSubmodules()) {
		switch {
		case p.converted[file] != nil:
			contents[file], _ = p.converted[file].Apply() // with no edits, it gives the bytes that were read
		case p.Has(file) && !p.tree.entries[file].isFile:
			// A link or a submodule has no text to put back.
		default:
			contents[file], _ = p.tree.bytes(file, disk.MaxSource) // Close reports an object that is lost
		}
	}
	return contents, p.tree.Close()
}

// changed returns the files that differ from the commit, or are new or gone.
func (p *Past) changed() ([]string, error) {
	h := p.history
	out, err := h.git("diff", "--name-only", "-z", "--no-renames", "--relative", "--ignore-submodules=dirty",
		p.Commit, "--")
	if err != nil {
		return nil, p.tree.explain(err)
	}
	hidden, err := p.changedUnseen()
	files := append(git.Fields(out), hidden...)
	for _, file := range h.repo.Files {
		if !p.Has(file) { // git diff does not see untracked files
			files = append(files, file)
		}
	}
	isUnsaved := func(file string) bool {
		_, found := slices.BinarySearch(h.unsaved, file)
		return found
	}
	files = slices.DeleteFunc(files, isUnsaved) // git saw the disk's version of these
	for _, file := range h.unsaved {
		now, err := h.repo.Read(file, disk.MaxSource)
		inNeither := !p.Has(file) && !h.repo.Has(file)
		if !inNeither && (err != nil || !p.tree.holds(now)) {
			files = append(files, file)
		}
	}
	slices.Sort(files)
	return slices.Compact(files), err
}

// changedUnseen returns the changed files that git diff has been told to overlook, as by core.ignoreStat.
func (p *Past) changedUnseen() ([]string, error) {
	h := p.history
	listed, err := git.ListTracked(h.ctx, h.repo.Root)
	if err != nil {
		return nil, err
	}
	var changed, present []string
	for _, file := range slices.Concat(listed.Assumed, listed.Skipped) {
		_, sparse := slices.BinarySearch(h.repo.Absent, file)
		switch {
		case sparse || !p.tree.entries[file].isFile:
		case h.repo.Gone(file):
			changed = append(changed, file)
		default:
			present = append(present, file)
		}
	}
	ids, err := git.BlobIDs(h.ctx, h.repo.Root, present)
	for i, id := range ids {
		if id != p.ID(present[i]) {
			changed = append(changed, present[i])
		}
	}
	return changed, err
}

// changedInSubmodules returns the changed files of the submodules that hold logs. git diff names only the submodule.
func (p *Past) changedInSubmodules() []string {
	var changed []string
	for file, o := range p.tree.entries {
		if o.submodule == "" || !o.isFile {
			continue
		}
		if now, err := p.history.repo.Read(file, disk.MaxSource); err != nil || !p.tree.holds(now) {
			changed = append(changed, file)
		}
	}
	return changed
}
