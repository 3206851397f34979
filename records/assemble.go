package records

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// assemble decides which candidate folders are logs, parts of logs, archives
// and look-alikes. The surest go first.
func (d *discovery) assemble() []*Log {
	folders := slices.SortedFunc(maps.Values(d.folders), func(a, b *folder) int {
		return cmp.Or(a.archived()-b.archived(), int(b.strength-a.strength), len(b.records)-len(a.records), strings.Compare(a.dir, b.dir))
	})
	var logs []*Log
	leads := map[*Log]*folder{}
	for _, f := range folders {
		config := d.configFor(f.dir, f.root)
		var peer *Log // the log that already governs the same code
		if i := slices.IndexFunc(logs, func(l *Log) bool { return l.Root == f.root }); i >= 0 {
			peer = logs[i]
		}
		switch {
		case d.isLookAlike(f, logs, peer):
		case peer != nil && f.archived() == 1:
			peer.shelve(f.dir, f.records)
		case peer != nil && d.configs[f.dir] == nil && !collide(peer.Records, f.records):
			peer.Records = append(peer.Records, f.records...)
		case peer != nil && leads[peer].rendered: // copies of its records
		case peer != nil && f.strength == marked && (leads[peer].strength > marked || len(f.records) < len(peer.Records)/2): // notes on them
		default:
			log := &Log{Root: f.root, Dir: f.dir, Config: config, Records: f.records}
			logs, leads[log] = append(logs, log), f
		}
	}
	if len(logs) == 0 && len(d.explicit) == 0 {
		logs = d.singleFileLogs()
	}
	logs = d.placeConfigs(logs)
	for _, log := range logs {
		log.separateArchive()
		log.separateFolders()
		d.findPages(log)
	}
	slices.SortFunc(logs, func(a, b *Log) int { return cmp.Or(strings.Compare(a.Root, b.Root), strings.Compare(a.Dir, b.Dir)) })
	return logs
}

// isLookAlike reports whether a folder's pages are only named like records, given the logs found so far.
func (d *discovery) isLookAlike(f *folder, logs []*Log, peer *Log) bool {
	if f.strength == hinted {
		return false
	}
	first := f.records[0]
	if f.strength == guessed {
		unneeded := f.archived() == 0 && len(logs) > 0 || f.archived() == 1 && peer == nil
		if unneeded || !d.readsLikeRecord(first.Path) {
			return true
		}
	}
	if len(logs) == 0 {
		return false
	}
	// Notes that are named after the records they discuss.
	notes := f.strength == marked && peer == nil && first.Slug == "" && !statusLine().MatchString(d.peek(first.Path))
	return notes || d.titledOtherwise(first)
}

// archived is 1 for a folder that is itself an archive, and 0 otherwise.
func (f *folder) archived() int {
	if f.strength < hinted && (f.shelf || tree.FolderRole(f.dir).Has(tree.Archive)) {
		return 1
	}
	return 0
}

func collide(a, b []*Record) bool {
	keys := map[string]bool{}
	for _, r := range a {
		keys[r.Key()] = true
	}
	return slices.ContainsFunc(b, func(r *Record) bool { return keys[r.Key()] })
}

func (s Source) peek(file string) string {
	f, err := s.Read(file, disk.MaxRecord)
	if err != nil {
		return ""
	}
	return f.Text
}

var (
	statusLine  = lazy.Regexp(`(?im)^\W*status\b`)
	otherSeries = lazy.Regexp(`\A\s*# ([A-Z]{2,})-\d`)
)

// readsLikeRecord reports whether a page gives a status and speaks of a decision.
func (s Source) readsLikeRecord(file string) bool {
	text := s.peek(file)
	return statusLine().MatchString(text) && strings.Contains(strings.ToLower(text), "decision")
}

// titledOtherwise reports whether a page calls itself ARCH-1 or the like, and so is never cited as ADR-1.
func (d *discovery) titledOtherwise(r *Record) bool {
	m := otherSeries().FindStringSubmatch(d.peek(r.Path))
	return !r.Marked && m != nil && m[1] != "ADR"
}

func (l *Log) shelve(dir string, old []*Record) {
	if l.Archive == nil {
		l.Archive = &Log{Root: l.Root, Dir: dir, Config: contract.Default()}
		l.Archive.Config.Aliases = l.Config.Aliases
	}
	l.Archive.Records = append(l.Archive.Records, old...)
}

// separateArchive sets apart an archive inside the log's folder if it reuses
// the log's numbers. Otherwise its records keep theirs, and are merely archived.
func (l *Log) separateArchive() {
	var current, old []*Record
	for _, r := range l.Records {
		if r.Archived {
			old = append(old, r)
		} else {
			current = append(current, r)
		}
	}
	if !l.Typed() && collide(current, old) {
		l.Records = current
		l.shelve(path.Dir(old[0].Path), old)
	}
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
		if len(starts) > 1 && !l.Typed() && !isPage(path.Base(r.Path)) {
			r.space += path.Dir(r.Path)
		}
	}
}

// placeConfigs sees that no adr.yaml goes unheard: one that no log took starts
// an empty log, or is reported as shadowed.
func (d *discovery) placeConfigs(logs []*Log) []*Log {
	for _, dir := range slices.Sorted(maps.Keys(d.configs)) {
		config := d.configs[dir]
		if slices.ContainsFunc(logs, func(l *Log) bool { return l.Config == config }) {
			continue
		}
		if i := slices.IndexFunc(logs, func(l *Log) bool { return l.Root == dir }); i >= 0 {
			logs[i].Config.Problems = append(logs[i].Config.Problems, node.Problem{
				Pos: source.Start(config.Path), Message: "this file is not read, since the log has " + logs[i].Config.Path + "; keep one",
			})
		} else if dir == "." && !slices.Contains(d.explicit, ".") || config.Contract.Text == contract.V1 && len(d.explicit) == 0 {
			logs = append(logs, &Log{Root: dir, Dir: path.Join(dir, "docs/adr"), Config: config})
		}
	}
	for _, file := range d.misnamed {
		for _, l := range logs {
			if dir := path.Dir(file); l.Config.Path == "" && (dir == l.Dir || dir == l.Root) {
				l.Config.Problems = append(l.Config.Problems, node.Problem{
					Pos: source.Start(file), Warning: true, Message: "this file is not read; name it " + contract.FileName,
				})
			}
		}
	}
	return logs
}

var indexNames = strings.Fields("toc.md intro.md overview.md summary.md")

func (d *discovery) findPages(l *Log) {
	dirs := map[string]bool{l.Dir: true}
	own := map[string]bool{}
	for _, r := range l.Records {
		dirs[path.Dir(r.Path)], own[r.Path] = true, true
	}
	for _, file := range tree.Below(d.Files, l.Dir) {
		base := path.Base(file)
		if dirs[path.Dir(file)] && !own[file] && (isPage(base) || slices.Contains(indexNames, strings.ToLower(base))) {
			l.Pages = append(l.Pages, file)
		}
	}
}
