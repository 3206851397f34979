package records

// This file deals with the pages in a log's folder whose names do not make records of them.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// A loosePage lies in a log's folder, and is not named like a record.
type loosePage struct {
	place
	file    string
	adopted bool // it is read as a record all the same
}

// adoptLoosePages makes records of the loose pages that their text and their neighbours vouch for.
func (d *discovery) adoptLoosePages() {
	byHome := map[string][]*loosePage{}
	for i := range d.loose {
		p := &d.loose[i]
		if outline.FormatOf(p.file).IsPage() && !d.isTranslation(p.file) && !d.Gone(p.file) {
			byHome[p.home] = append(byHome[p.home], p)
		}
	}
	hasLog := map[string]bool{} // the code that has a log of numbered records
	for _, f := range d.folders {
		hasLog[f.root] = hasLog[f.root] || (len(f.records) > 0 && !f.isArchive())
	}
	for home, pages := range byHome {
		d.adoptSeries(pages)
		d.adoptTemporary(pages)
		if d.folders[home] != nil || !hasLog[governed(home)] {
			d.adoptNamed(home, slices.DeleteFunc(pages, func(p *loosePage) bool { return p.adopted }))
		}
	}
}

// adoptSeries takes pages such as "ARCH-014-use-x.md". A ticket's id looks the same, but is never padded with zeros.
func (d *discovery) adoptSeries(pages []*loosePage) {
	isSeries := map[string]bool{}
	for _, p := range pages {
		name, ok := naming.ParsePrefixed(path.Base(p.file))
		if ok && !isSeries[name.Series] && name.Digits[0] == '0' {
			isSeries[name.Series] = d.survey(p.file).HasDecision
		}
	}
	for _, p := range pages {
		name, ok := naming.ParsePrefixed(path.Base(p.file))
		if ok && (isSeries[name.Series] || strings.HasSuffix(p.home, ".archgate/adrs")) {
			d.adopt(p, name)
		}
	}
}

// adoptTemporary takes pages such as "ADR-TBD-use-x.md", unless they are forms to fill in.
func (d *discovery) adoptTemporary(pages []*loosePage) {
	for _, p := range pages {
		name, temporary := naming.Unnumbered(path.Base(p.file))
		if temporary && !p.adopted && d.decides(p.file) {
			d.adopt(p, name)
		}
	}
}

// adoptNamed takes pages such as "use-x.md", if those that read like records are most of their folder.
func (d *discovery) adoptNamed(home string, pages []*loosePage) {
	numbered := 0
	if f := d.folders[home]; f != nil {
		numbered = len(f.records)
	}
	if len(pages) <= numbered {
		return // which spares reading them
	}
	named := slices.DeleteFunc(slices.Clone(pages), func(p *loosePage) bool {
		return naming.IsAboutFolder(path.Base(p.file)) || !d.decides(p.file)
	})
	if len(named) <= numbered || 2*len(named) < len(pages) || !d.looksLikeLog(named) {
		return
	}
	for _, p := range named {
		name, _ := naming.Unnumbered(path.Base(p.file))
		d.adopt(p, name)
	}
}

// decides reports whether a page has a status or a decision, and is not a form to fill in.
func (d *discovery) decides(file string) bool {
	s := d.survey(file)
	return (s.Status != "" || s.HasDecision) && !s.IsFormOrContents()
}

// looksLikeLog reports whether some pages are records, and not the manual of a feature that is called decisions.
func (d *discovery) looksLikeLog(pages []*loosePage) bool {
	hasOtherStatus := func(p *loosePage) bool { return d.survey(p.file).Status == "" && d.survey(p.file).HasStatusLine() }
	hasStatus := func(p *loosePage) bool { return d.survey(p.file).Status != "" }
	hasDecision := func(p *loosePage) bool { return d.survey(p.file).HasDecision }
	switch {
	case pages[0].strength == hinted:
		return true
	case len(pages) == 1:
		return hasStatus(pages[0]) && hasDecision(pages[0])
	}
	return slices.ContainsFunc(pages, hasStatus) || !slices.ContainsFunc(pages, hasOtherStatus)
}

func (d *discovery) adopt(p *loosePage, name Name) {
	p.adopted = true
	f := d.folder(p.home, p.strength)
	f.records = append(f.records, &Record{Name: name, Path: p.file, Archived: p.archive})
}

// unreadPages returns [Repo.Unread] and [Repo.LeftOut].
func (d *discovery) unreadPages() (unread []string, leftOut []source.Skip) {
	leftOut = d.leftOut
	for _, p := range d.loose {
		if p.adopted {
			continue
		}
		unread = append(unread, p.file)
		if naming.IsAboutFolder(path.Base(p.file)) || isRecordFolder(p.dir) || d.isTranslation(p.file) {
			continue
		}
		reason := "not named like 0007-title.md or ADR-7-title.md"
		if !outline.FormatOf(p.file).IsPage() {
			reason = "not Markdown, AsciiDoc or reStructuredText"
		}
		leftOut = append(leftOut, source.Skip{Path: p.file, Reason: reason})
	}
	slices.SortFunc(leftOut, func(a, b source.Skip) int { return strings.Compare(a.Path, b.Path) })
	return unread, leftOut
}
