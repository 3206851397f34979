package records

import (
	"path"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/naming"
)

// This file settles the numbers that a file name alone leaves in doubt.

// separateLetters tells apart records that share a number in their names, and are headed "ADR-7a" and "ADR-7b".
func (d *discovery) separateLetters(l *Log) {
	count := keysOf(l.Records)
	for _, r := range l.Records {
		if count[r.Key()] < 2 || r.Letter != "" || r.Shared || l.Typed() {
			continue
		}
		r.Letter = naming.TitleLetter(d.survey(r.Path).Title)
		r.ID += r.Letter
	}
}

// numberDated reads "2022-03-28_017-use-x" as ADR-017, if all the names count on in this way.
// In other logs such digits are the time of day, or start again each day.
func (l *Log) numberDated() {
	const fewest = 3
	taken := map[string]bool{}
	names := make([]Name, len(l.Records))
	for i, r := range l.Records {
		name, ok := naming.ParseStem(r.Slug)
		isInCount := ok && name.Number != "" && name.Family() <= 2*len(l.Records)
		if r.Number != "" || !isInCount || taken[name.Number] {
			return
		}
		taken[name.Number] = true
		names[i] = name
	}
	if len(names) >= fewest && !l.Typed() {
		for i, r := range l.Records {
			r.Name = names[i]
		}
	}
}

// separateParts reads "ADR-410-1" and "ADR-410-2" as members of the family 410. Only two such
// names show that a log numbers this way: alone, "ADR-6-02-client" is ADR-6.
func (l *Log) separateParts() {
	parts := map[string]string{} // by key, the first record's
	numbersParts := false
	for _, r := range l.Records {
		part := r.dashedPart()
		first, seen := parts[r.Key()]
		if !seen {
			parts[r.Key()] = part
		}
		// "0007-3-tier.md" and "0007-cache.md" merely collide.
		numbersParts = numbersParts || (first != "" && part != "" && first != part)
	}
	if numbersParts && !l.Typed() {
		for _, r := range l.Records {
			r.takePart()
		}
	}
}

// dashedPart returns the 2 of "ADR-410-2-use-x", or "".
func (r *Record) dashedPart() string {
	if r.Number == "" || strings.Contains(r.Number, ".") {
		return ""
	}
	return naming.DashedPart("-" + r.Slug)
}

// takePart moves that 2 from the slug to the number, which becomes 410.2.
func (r *Record) takePart() {
	if part := r.dashedPart(); part != "" {
		r.Number += "." + part
		r.Digits += "-" + part
		r.ID += "-" + part
		r.Slug = strings.TrimLeft(r.Slug[len(part):], "-_ .")
	}
}

// separateArchive sets apart an archive inside the log's folder if the log has counted afresh: half of either
// has the other's numbers. Otherwise only a record that gave up its number goes, and the rest are merely archived.
func (l *Log) separateArchive() {
	inUse := map[string]bool{}
	for _, r := range l.Records {
		if !r.Archived {
			inUse[r.Key()] = true
		}
	}
	var archived, displaced int
	for _, r := range l.Records {
		if r.Archived {
			archived++
		}
		if r.Archived && inUse[r.Key()] {
			displaced++
		}
	}
	if l.Typed() || displaced == 0 {
		return
	}
	countsAfresh := 2*displaced >= min(archived, len(inUse))
	var kept, apart []*Record
	for _, r := range l.Records {
		if r.Archived && (countsAfresh || inUse[r.Key()]) {
			apart = append(apart, r)
		} else {
			kept = append(kept, r)
		}
	}
	l.Records = kept
	l.addArchive(path.Dir(apart[0].Path), apart)
}

// separateFolders gives each folder its own numbers when several count from 1, as MADR's categories do.
func (l *Log) separateFolders() {
	starts := map[string]bool{}
	for _, r := range l.Records {
		if !r.Marked && r.Number == "1" {
			starts[path.Dir(r.Path)] = true
		}
	}
	for _, r := range l.Records {
		if len(starts) > 1 && !l.Typed() && !naming.IsFolderPage(path.Base(r.Path)) {
			r.Folder = path.Dir(r.Path)
		}
	}
}
