package records

import (
	"path"
	"slices"

	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/outline"
)

// considerAreas is for a repository with no other log. It makes one of the folders,
// whatever their names, in which numbered pages have a status and a decision.
func (d *discovery) considerAreas() {
	const tries = 3
	var all []*Record
	for dir, files := range tree.ByFolder(d.Files) {
		p := d.place(dir)
		if p.home == "" || p.archive || p.attachments || naming.HoldsOtherSeries(path.Base(dir)) {
			continue
		}
		var found []*Record
		for _, file := range files {
			if name, ok := naming.ParseInLog(path.Base(file)); ok && name.Number != "" && !d.Gone(file) {
				found = append(found, &Record{Name: name, Path: file})
			}
		}
		if slices.ContainsFunc(found[:min(len(found), tries)], d.isSurelyRecord) {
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

func (d *discovery) isSurelyRecord(r *Record) bool {
	s := d.survey(r.Path)
	return s.ReadsLikeRecord() && !d.isOfOtherSeries(r) && s.HasDecisionHeading()
}

// singleFileLogs reads a page such as DECISIONS.md, with a record under each "ADR-N" heading.
func (d *discovery) singleFileLogs() []*Log {
	var logs []*Log
	for _, file := range d.Files {
		dir := path.Dir(file)
		if !naming.MayHoldLog(file) || tree.FolderRole(dir).Has(notRecords|tree.Archive) {
			continue
		}
		f, err := d.Read(file, disk.MaxRecord)
		if err != nil {
			continue
		}
		log := &Log{Root: governed(file), Dir: dir}
		end := 0 // of the last record
		for _, h := range outline.Read(file, f.Text).Sections {
			digits := naming.TitleDigits(h.Text)
			if digits == "" || h.Start < end {
				continue
			}
			name, _ := naming.ParseStem("ADR-" + digits)
			log.Records = append(log.Records, &Record{Name: name, Path: file, Shared: true, File: f, Body: h.Span})
			end = h.End
		}
		if len(log.Records) > 0 {
			log.Config = d.configFor(dir, log.Root)
			logs = append(logs, log)
		}
	}
	return logs
}
