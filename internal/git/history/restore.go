package history

import (
	"errors"
	"slices"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/git"
)

// At returns the base of a work tree that has a commit checked out, and is compared with that commit.
func At(commit string) Base {
	return Base{Asked: "HEAD", Ref: "HEAD", Commit: commit, Tip: commit, Head: commit}
}

// Restore returns what the base had in each file that has changed since. The contents
// are nil if it had no such file, or none that adrvet would have read.
func (h *History) Restore() (map[string][]byte, error) {
	changed, err := h.Changed()
	if err != nil {
		return nil, err
	}
	past, _ := h.Before() // Changed has returned any error
	blobs := &store{ctx: h.ctx, root: past.Root, open: map[string]*git.Blobs{}}
	contents := map[string][]byte{}
	for _, file := range slices.Concat(changed, past.changedInSubmodules()) {
		o := past.objects[file]
		switch {
		case o.id == "":
			contents[file] = nil
		case !o.isFile:
			// A link or a submodule has no text to put back.
		case past.converted[file] != nil:
			contents[file], _ = past.converted[file].Apply() // with no edits, it gives the bytes that were read
		default:
			data, err := blobs.read(o, disk.MaxSource)
			if errors.Is(err, git.ErrTooLarge) {
				data = nil
			}
			contents[file] = data // close returns any other error
		}
	}
	if err := blobs.close(); err != nil {
		return nil, h.explain(err, past.Commit)
	}
	return contents, nil
}

// changedInSubmodules returns the changed files of the submodules that hold logs. git diff names only the submodule.
func (p *Past) changedInSubmodules() []string {
	var changed []string
	for file, o := range p.objects {
		if o.submodule == "" || !o.isFile {
			continue
		}
		if now, err := p.history.repo.Read(file, disk.MaxSource); err != nil || !p.holds(now) {
			changed = append(changed, file)
		}
	}
	return changed
}
