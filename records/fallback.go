package records

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
)

var (
	decisionHeading = lazy.Regexp(`(?im)^#+ (?:ADR\b|decision(?: outcome)?\s*$)`)
	otherSeriesDirs = strings.Fields("rfc rfcs rfd keps proposals specs issues tasks")
)

// considerAreas is for a repository with no other log. It makes one of the folders,
// whatever their names, in which numbered pages have a status and a decision.
func (d *discovery) considerAreas() {
	const tries = 3
	var all []*Record
	for dir, files := range tree.ByFolder(d.Files) {
		if p := d.place(dir); p.home == "" || p.archive || p.aside || slices.Contains(otherSeriesDirs, strings.ToLower(path.Base(dir))) {
			continue
		}
		var found []*Record
		for _, file := range files {
			if name, ok := ParseName(path.Base(file)); ok && name.Number != "" && !d.Gone(file) {
				found = append(found, &Record{Name: name, Path: file})
			}
		}
		if slices.ContainsFunc(found[:min(len(found), tries)], func(r *Record) bool {
			return d.readsLikeRecord(r.Path) && !d.titledOtherwise(r) && decisionHeading().MatchString(d.peek(r.Path))
		}) {
			all = append(all, found...)
		}
	}
	if all == nil {
		return
	}
	home := path.Dir(all[0].Path)
	for !tree.Within(all[len(all)-1].Path, home) { // they are sorted
		home = path.Dir(home)
	}
	d.folder(home, conventional).records = all
}

// singleFileLogs reads a page such as DECISIONS.md, with a record under each "ADR-N" heading.
func (d *discovery) singleFileLogs() []*Log {
	var logs []*Log
	for _, file := range d.Files {
		dir, base := path.Dir(file), path.Base(file)
		stem, isMarkdown := strings.CutSuffix(strings.ToLower(base), ".md")
		if named := isMarkdown && (isLogName(stem) || stem == "architecture" || isPage(base) && isLogName(path.Base(dir))); !named || tree.FolderRole(dir).Has(notRecords|tree.Archive) {
			continue
		}
		f, err := d.Read(file, disk.MaxRecord)
		if err != nil {
			continue
		}
		log := &Log{Root: governed(file), Dir: dir}
		end := 0
		for _, h := range markdown.Headings(f.Text, 0) {
			if m := titleNumber().FindStringSubmatch(h.Text); m != nil && m[1] != "" && h.Start >= end {
				name, _ := parseStem("ADR-" + m[1])
				log.Records, end = append(log.Records, &Record{Name: name, Path: file, Shared: true, File: f, Body: h.Span}), h.End
			}
		}
		if len(log.Records) > 0 {
			log.Config = d.configFor(dir, log.Root)
			logs = append(logs, log)
		}
	}
	return logs
}
