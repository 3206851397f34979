package cite

// This file reads the ids of a text that tells how things came to be, such as a record or a changelog.
// They are no citations, but a reader may want to follow them.

import (
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/records"
)

// InHistory returns the ids in such a text that mean a record of this repository, or of an upstream.
func (r *Resolver) InHistory(text *scan.File) (found []Citation) {
	f := r.newHistory(text)
	for _, id := range f.ids {
		c, isID := r.resolve(f, id)
		if isID && c.resolves() && !c.isOfOtherProject() && !c.followsStrangersName() {
			found = append(found, c)
		}
	}
	return found
}

// newHistory looks up a record's ids in its own log, which may not be the one that governs its folder.
func (r *Resolver) newHistory(text *scan.File) *File {
	f := r.newFile(text)
	if record := r.repo.At(f.Path); record != nil {
		f.Logs = []*records.Log{record.Log}
	}
	f.ids = r.ids(text)
	return f
}

func (c Citation) isOfOtherProject() bool { return c.linksToOtherSite() || c.namesOtherProject() }

// followsStrangersName holds for "as in Kubernetes ADR-3", unless this project or one of its logs has that name.
func (c Citation) followsStrangersName() bool {
	r := c.File.resolver
	const reach = 80
	before := c.File.Before(c.Start, reach)
	if c.named != nil || c.Link != "" || !ownerName().MatchString(before) {
		return false
	}
	words := wordsBefore(before)
	return len(words) > 0 && !r.isOwnName(words[len(words)-1]) && r.namedBefore(c) == nil
}
