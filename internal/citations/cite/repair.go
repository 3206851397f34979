package cite

// This file spells the path to a record that has moved, in the manner of the dead one.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
)

// repair returns what to write for a dead path so that it leads to a record of
// the same file name. It returns "" if the path may mean some other file.
func (r *Resolver) repair(p localPath, record *records.Record) string {
	log := r.home(record)
	if log == nil || !r.mayMean(p, log) {
		return ""
	}
	repaired := p.pointedAt(record.Path, log.Dir)
	if repaired == "" {
		return ""
	}
	if path.Base(p.target) != path.Base(record.Path) {
		repaired = strings.TrimSuffix(repaired, path.Ext(repaired)) // a site's route
	}
	wasEscaped := p.from.Text[p.Start:p.End] != p.Text
	if p.Linked || p.IsURL() || wasEscaped {
		return p.site + linkEscaper.Replace(repaired)
	}
	if strings.ContainsAny(repaired, " \"'`()[]{}<>|,;*$&#\\") {
		return "" // it would need quoting, in a language that is not known here
	}
	return repaired
}

// linkEscaper escapes what would end a link's target.
var linkEscaper = strings.NewReplacer("%", "%25", " ", "%20", "#", "%23", "(", "%28", ")", "%29")

// home returns the log that holds a record, perhaps in its separate archive.
func (r *Resolver) home(record *records.Record) *records.Log {
	for _, log := range r.repo.Logs {
		if log == record.Log || log.Archive == record.Log {
			return log
		}
	}
	return nil
}

// mayMean reports whether a path is about one log, and not a namesake in
// another. It is about the log that it leads into or, failing that, one that governs its file.
func (r *Resolver) mayMean(p localPath, log *records.Log) bool {
	for _, start := range p.startingFolders() {
		if entered := r.logAround(path.Join(start, "./"+p.target)); entered != nil {
			return entered == log
		}
	}
	return len(r.repo.Logs) == 1 || slices.Contains(p.from.Logs, log)
}

// logAround returns the innermost log whose folder holds a path, or nil.
func (r *Resolver) logAround(file string) *records.Log {
	var innermost *records.Log
	for _, log := range r.repo.Logs {
		isDeeper := innermost == nil || len(log.Dir) > len(innermost.Dir)
		if log.Dir != "." && tree.Within(file, log.Dir) && isDeeper {
			innermost = log
		}
	}
	return innermost
}

// pointedAt returns the path to a file of the log in logDir, from where p starts. It returns "" if that is not known.
func (p localPath) pointedAt(file, logDir string) string {
	lead, rest := cutDots(p.target)
	spelt, inLog := logFolderIn(rest, logDir)
	staysInRepository := !strings.HasPrefix(p.fromPage(), "../")
	hasUnknownPrefix := !inLog && strings.Contains("/"+rest, "/"+logDir+"/")
	leadsIntoLog := !p.isRooted() && logDir != "." && tree.Within(p.fromPage(), logDir)
	hasDots := strings.HasPrefix(lead, ".")
	switch {
	case p.IsURL():
		return file

	case p.isRelativeLink() && (staysInRepository || inLog):
		return p.relativeTo(file)

	case inLog && tree.Within(file, logDir): // adr/0007-x.md, in a site's settings
		return lead + spelt + "/" + tree.Relative(logDir, file)

	case hasUnknownPrefix: // /srv/docs/adr/0007-x.md may be a copy, or another project's
		return ""

	case !strings.Contains(lead, "..") && sameTopFolder(rest, file): // docs/old/0007-x.md
		return lead + file

	case leadsIntoLog, hasDots && sameTopFolder(p.fromPage(), file): // ../old/0007-x.md
		return p.relativeTo(file)
	}
	return ""
}

// relativeTo returns the path to a file from p's own page.
func (p localPath) relativeTo(file string) string {
	relative := tree.Relative(path.Dir(p.from.Path), file)
	if strings.HasPrefix(p.target, "./") && !strings.HasPrefix(relative, "../") {
		return "./" + relative
	}
	return relative
}

// cutDots splits "../../docs/x.md" into "../../" and "docs/x.md".
func cutDots(target string) (lead, rest string) {
	end := strings.LastIndex(target[:len(target)-len(strings.TrimLeft(target, "./"))], "/") + 1
	return target[:end], target[end:]
}

// logFolderIn returns the end of a log's folder that a path starts with: "adr" or "docs/adr", for docs/adr.
func logFolderIn(written, logDir string) (spelt string, ok bool) {
	for spelt = logDir; spelt != ""; _, spelt, _ = strings.Cut(spelt, "/") {
		if strings.HasPrefix(written, spelt+"/") {
			return spelt, true
		}
	}
	return "", false
}

// sameTopFolder reports whether two paths start in one folder, if "doc" and "docs" count as one.
func sameTopFolder(a, b string) bool {
	topOfA, _, hasFolder := strings.Cut(a, "/")
	topOfB, _, _ := strings.Cut(b, "/")
	return hasFolder && strings.TrimSuffix(topOfA, "s") == strings.TrimSuffix(topOfB, "s")
}
