package records

// This file leaves out the pages that are named like a record and are not one.

import (
	"cmp"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/dialect/page"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// A candidate is a page that is named like a record, with its folder.
type candidate struct {
	*Record
	folder       *folder
	untranslated string // its path without any language; set only if it has namesakes
}

// dropCompanions removes templates and tables of contents that are numbered 0, and
// the pages that share a record's number because they are about it or copy it.
func (d *discovery) dropCompanions() {
	byKey := map[string][]candidate{}
	for _, f := range d.folders {
		for _, r := range f.records {
			byKey[r.Key()] = append(byKey[r.Key()], candidate{Record: r, folder: f})
		}
	}
	dropped := map[*Record]bool{}
	for _, namesakes := range byKey {
		for c, rivals := range withRivals(namesakes) {
			accompanies := func(other candidate) bool { return other != c && d.accompanies(c, other) }
			isFrontPage := (c.Number == "0" && d.survey(c.Path).IsFormOrContents()) || d.isNumberedIndex(c.Record)
			main := slices.IndexFunc(rivals, accompanies)
			dropped[c.Record] = isFrontPage || main >= 0
			if main >= 0 && !isFrontPage {
				d.noteCompanion(c, rivals[main])
			}
		}
	}
	maps.DeleteFunc(d.folders, func(_ string, f *folder) bool {
		f.records = slices.DeleteFunc(f.records, func(r *Record) bool { return dropped[r] })
		return len(f.records) == 0 && f.strength != hinted
	})
}

// noteCompanion says why a page in a log's folder is left out, unless it is a translation.
func (d *discovery) noteCompanion(c, main candidate) {
	if c.folder != main.folder || c.untranslated == main.untranslated {
		return
	}
	reason := "taken for a companion of the record with the same number"
	if areVersions(c.Path, main.Path) {
		reason = "another version of the record is read"
	}
	d.leftOut = append(d.leftOut, source.Skip{Path: c.Path, Reason: reason})
}

// isNumberedIndex reports whether a page is an index with a number in its name: "01_adr_index.md", "adr-index-7.md".
func (d *discovery) isNumberedIndex(r *Record) bool {
	slug := outline.Slug(r.Slug)
	isFirstPage := r.Number == "1" && (slug == "adr-index" || slug == "readme")
	return (isFirstPage || strings.EqualFold(r.Series, "index")) && !d.survey(r.Path).HasDecision
}

// withRivals yields each page of one number, with those that it might accompany: its
// translations, a few in its folder, and a few anywhere. To try every pair would be
// quadratic, in a repository with a thousand logs that each have a first record.
func withRivals(namesakes []candidate) iter.Seq2[candidate, []candidate] {
	return func(yield func(candidate, []candidate) bool) {
		if len(namesakes) == 1 {
			yield(namesakes[0], nil)
			return
		}
		slices.SortFunc(namesakes, func(a, b candidate) int { return strings.Compare(a.Path, b.Path) })
		translations := map[string][]candidate{}
		neighbours := map[*folder][]candidate{}
		for i := range namesakes {
			c := &namesakes[i]
			c.untranslated = naming.WithoutLanguage(c.Path)
			translations[c.untranslated] = append(translations[c.untranslated], *c)
			neighbours[c.folder] = append(neighbours[c.folder], *c)
		}

		few := func(list []candidate) []candidate { return list[:min(len(list), 20)] }
		for _, c := range namesakes {
			if !yield(c, slices.Concat(translations[c.untranslated], few(neighbours[c.folder]), few(namesakes))) {
				return
			}
		}
	}
}

// accompanies reports whether a page only goes with another of the same number.
func (d *discovery) accompanies(c, main candidate) bool {
	if main.Archived != c.Archived {
		return false
	}
	if c.folder == main.folder && c.untranslated == main.untranslated {
		return isOriginal(main.Path, c.Path)
	}
	if areVersions(c.Path, main.Path) {
		return d.yieldsTo(c.Path, main.Path)
	}
	if d.isStub(c.Path) {
		return !d.isStub(main.Path)
	}
	if c.folder != main.folder && c.folder.strength != marked {
		return false // it is in a log of its own
	}
	own, other := d.survey(c.Path), d.survey(main.Path)
	if own.IsSupplement() || hasSupplementName(c.Record) {
		return !other.IsSupplement() && !hasSupplementName(main.Record)
	}
	if own.HasDecision || (!other.HasDecision && other.Status == "") {
		return false
	}
	if other.HasDecision && (own.IsAboutRecord() || hasCompanionName(c.Record, main.Record)) {
		return true
	}
	dir, mainDir := path.Dir(c.Path), path.Dir(main.Path)
	liesApart := c.folder != main.folder || (dir != mainDir && tree.Within(dir, mainDir))
	extendsName := main.Slug != "" && strings.HasPrefix(c.Slug, main.Slug+"-")
	return own.Status == "" && (liesApart || extendsName)
}

// isOriginal chooses between two translations: the one with no language, or in English, or else the first.
func isOriginal(a, b string) bool {
	rank := func(file string) int {
		switch {
		case file == naming.WithoutLanguage(file):
			return 0
		case slices.Contains(strings.Split(outline.Slug(file), "-"), "en"):
			return 1
		}
		return 2
	}
	return rank(a) < rank(b) || (rank(a) == rank(b) && a < b)
}

// areVersions reports whether two files are versions of one record, as "0007-x.md" and "0007-x.v2.md" are.
func areVersions(a, b string) bool {
	nameA, versionA := naming.CutVersion(a)
	nameB, versionB := naming.CutVersion(b)
	return nameA == nameB && versionA != versionB
}

// yieldsTo reports whether one version of a record gives way to another. The later
// counts, but not before it has taken effect, or a mere proposal would end the earlier.
func (d *discovery) yieldsTo(file, other string) bool {
	effect := func(file string) int {
		switch status := d.survey(file).Status; {
		case status == Proposed || status.Dropped():
			return 0
		case status == "":
			return 1
		}
		return 2
	}
	_, version := naming.CutVersion(file)
	_, otherVersion := naming.CutVersion(other)
	return cmp.Or(effect(file)-effect(other), version-otherVersion) < 0
}

// hasSupplementName reports whether a page is named like "0007-amendment-1-limits.md" or "0007-cache-appendix.md".
func hasSupplementName(r *Record) bool {
	words := strings.Split(strings.TrimRight(outline.Slug(r.Slug), "0123456789-"), "-")
	return lexicon.NamesSupplement(words[0]) || lexicon.NamesSupplement(words[len(words)-1])
}

// hasCompanionName reports whether a page is named like "0007-review.md" or
// "reviews/0007-x.md", and the record with its number is not.
func hasCompanionName(r, main *Record) bool {
	isNamedSo := func(r *Record) bool {
		words := strings.Split(outline.Slug(r.Slug), "-")
		folder := strings.ToLower(path.Base(path.Dir(r.Path)))
		return lexicon.NamesCompanion(words[len(words)-1]) || lexicon.NamesCompanion(folder)
	}
	return isNamedSo(r) && !isNamedSo(main)
}

// isStub reports whether a page only includes another file.
func (d *discovery) isStub(file string) bool {
	const longest = 600 // which spares reading a real record
	return d.stubs.Get(file, func() bool {
		_, err := d.Read(file, longest)
		return err == nil && d.survey(file).IsStub()
	})
}

// survey reads a candidate's page, once. One that cannot be read counts as empty.
func (d *discovery) survey(file string) page.Survey {
	return d.surveys.Get(file, func() page.Survey {
		text := ""
		if f, err := d.Read(file, disk.MaxRecord); err == nil {
			text = f.Text
		}
		return page.SurveyOf(outline.Read(file, text))
	})
}
