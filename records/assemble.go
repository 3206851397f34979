package records

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// assemble decides which candidate folders are logs, parts of logs, archives
// and look-alikes. The surest go first.
func (d *discovery) assemble() []*Log {
	var logs []*Log
	origins := map[*Log]*folder{} // the folder that began each log
	firstAt := map[string]*Log{}  // by Root
	for _, f := range slices.SortedFunc(maps.Values(d.folders), surestFirst) {
		peer := firstAt[f.root] // the log that already governs the same code
		if d.isLookAlike(f, logs, peer) {
			continue
		}
		if peer != nil && d.absorb(peer, origins[peer], f) {
			continue
		}
		log := &Log{Root: f.root, Dir: f.dir, Config: d.configFor(f.dir, f.root), Records: f.records}
		logs = append(logs, log)
		origins[log] = f
		firstAt[f.root] = cmp.Or(peer, log)
	}
	if len(logs) == 0 && len(d.explicit) == 0 {
		logs = d.singleFileLogs()
	}
	logs = d.placeConfigs(d.withVacant(logs))
	for _, log := range logs {
		log.numberDated()
		d.separateLetters(log)
		log.separateParts()
		log.separateArchive()
		log.separateFolders()
		d.findPages(log)
	}
	slices.SortFunc(logs, func(a, b *Log) int {
		return cmp.Or(strings.Compare(a.Root, b.Root), strings.Compare(a.Dir, b.Dir))
	})
	return logs
}

func surestFirst(a, b *folder) int {
	if a.isArchive() != b.isArchive() {
		if a.isArchive() {
			return 1
		}
		return -1
	}
	return cmp.Or(
		cmp.Compare(b.strength, a.strength),
		cmp.Compare(len(b.records), len(a.records)),
		strings.Compare(a.dir, b.dir),
	)
}

// absorb deals with a folder that governs the same code as a log, which began
// in the folder origin. It reports false if the folder is a log of its own.
func (d *discovery) absorb(log *Log, origin, f *folder) bool {
	if f.isArchive() {
		log.addArchive(f.dir, f.records)
		return true
	}
	if d.configs[f.dir] == nil && !collide(log.Records, f.records) {
		log.Records = append(log.Records, f.records...)
		return true
	}
	// Copies of the log's records, and notes on them, are dropped.
	isLesser := origin.strength > marked || len(f.records) < len(log.Records)/2
	holdsNotes := f.strength == marked && isLesser
	return origin.rendered || holdsNotes
}

// isLookAlike reports whether a folder's pages are only named like records, given the logs found so far.
func (d *discovery) isLookAlike(f *folder, logs []*Log, peer *Log) bool {
	if f.strength == hinted {
		return false
	}
	first := f.records[0]
	if f.strength == guessed {
		needed := len(logs) == 0
		if f.isArchive() {
			needed = peer != nil
		}
		if !needed || !d.survey(first.Path).ReadsLikeRecord() {
			return true
		}
		if f.isArchive() && !d.survey(first.Path).HasDecision { // old design notes have statuses too
			return true
		}
	}
	if len(logs) == 0 {
		return false
	}
	// Notes that are named after the records they discuss: "learnt/ADR-0001.md".
	namedLikeNotes := f.strength == marked && peer == nil && first.Slug == ""
	if namedLikeNotes && !d.survey(first.Path).HasStatusLine() {
		return true
	}
	// A lone copy or draft of one of the main log's later records: "specs/cache/adr-118-seed.md".
	standsApart := peer == nil || !peer.Uses(first.Ref)
	isLone := f.strength == marked && standsApart && len(f.records) == 1 && first.Family() > 1
	if isLone && slices.ContainsFunc(logs[0].Records, func(r *Record) bool { return r.Number == first.Number }) {
		return true
	}
	return d.isOfOtherSeries(first)
}

// isArchive reports whether the whole folder is an archive.
func (f *folder) isArchive() bool {
	return f.strength < hinted && (f.namedArchive || tree.FolderRole(f.dir).Has(tree.Archive))
}

// collide reports whether two lists of records share a number.
func collide(a, b []*Record) bool {
	keys := keysOf(a)
	return slices.ContainsFunc(b, func(r *Record) bool { return keys[r.Key()] > 0 })
}

// keysOf counts the records that have each number.
func keysOf(list []*Record) map[string]int {
	count := map[string]int{}
	for _, r := range list {
		count[r.Key()]++
	}
	return count
}

// isOfOtherSeries reports whether a page calls itself ARCH-1 or the like, and so is never cited as ADR-1.
func (d *discovery) isOfOtherSeries(r *Record) bool {
	return !r.Marked && !r.Prefixed && d.survey(r.Path).IsOfOtherSeries()
}

func (l *Log) addArchive(dir string, old []*Record) {
	if l.Archive == nil {
		l.Archive = &Log{Root: l.Root, Dir: dir, Config: contract.Default()}
		l.Archive.Config.Aliases = l.Config.Aliases
	}
	l.Archive.Records = append(l.Archive.Records, old...)
}

// placeConfigs sees that no adr.yaml goes unheard: one that no log took starts
// an empty log, or is reported as shadowed.
func (d *discovery) placeConfigs(logs []*Log) []*Log {
	placed := map[*contract.Config]bool{}
	for _, log := range logs {
		placed[log.Config] = true
	}
	for _, dir := range slices.Sorted(maps.Keys(d.configs)) {
		config := d.configs[dir]
		if placed[config] {
			continue
		}
		if i := slices.IndexFunc(logs, func(l *Log) bool { return l.Root == dir }); i >= 0 {
			inUse := logs[i].Config
			inUse.Problems = append(inUse.Problems, node.Problem{
				Pos:     source.Start(config.Path),
				Message: "this file is not read, since the log has " + inUse.Path + "; keep one",
			})
			continue
		}
		atOpenRoot := dir == "." && !slices.Contains(d.explicit, ".")
		declaresContract := config.Contract.Text == contract.V1 && len(d.explicit) == 0
		if atOpenRoot || declaresContract {
			logs = append(logs, &Log{Root: dir, Dir: path.Join(dir, "docs/adr"), Config: config})
		}
	}
	for _, file := range d.misnamed {
		dir := path.Dir(file)
		for _, l := range logs {
			if l.Config.Path == "" && (dir == l.Dir || dir == l.Root) {
				l.Config.Problems = append(l.Config.Problems, node.Problem{
					Pos:     source.Start(file),
					Message: "this file is not read; name it " + contract.FileName,
					Warning: true,
				})
			}
		}
	}
	return logs
}

// findPages notes the pages beside a log's records that may index them.
func (d *discovery) findPages(l *Log) {
	dirs := map[string]bool{l.Dir: true}
	own := map[string]bool{}
	for _, r := range l.Records {
		dirs[path.Dir(r.Path)] = true
		own[r.Path] = true
	}
	for _, file := range tree.Below(d.Files, l.Dir) {
		if dirs[path.Dir(file)] && !own[file] && naming.MayBeIndex(path.Base(file)) {
			l.Pages = append(l.Pages, file)
		}
	}
}
