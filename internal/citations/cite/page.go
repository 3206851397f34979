package cite

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
)

// This file tells what kind of page or file a citation is in.

// A kind is what a file's path and header say of the citations in it.
type kind struct {
	past     bool // it tells how things once were
	plan     bool // it tells how they may be
	finished bool // it is a plan, a specification or an RFC whose work is over
}

func (f *File) findKind() kind {
	k := kind{past: f.Role.Has(tree.Dated)}
	if !f.Prose {
		k.past = k.past || f.isExport()
		return k
	}
	name := path.Base(f.Path)
	status := f.ownStatus()
	_, isOver := status.cut("past pages")
	_, isAhead := status.cut("future pages")
	k.past = k.past || isOver || IsPastPage(f.Path) || f.standsForRecord()
	k.plan = isAhead || fold(name).has("plan names") || inFolder(f.Path, "plan folders")
	_, isBuilt := status.cut("built")
	_, isAgreed := status.cut("agreed")
	isPlanOrSpec := k.plan || inFolder(f.Path, "spec folders")
	k.finished = (isBuilt && isPlanOrSpec) || (isAgreed && inFolder(f.Path, "plan folders"))
	return k
}

// standsForRecord reports whether a page in a log is a translation of a record, or notes
// on it, as adr/0007-cache.ja.md is. Its prose is history, just as the record's is.
func (f *File) standsForRecord() bool {
	if !f.liesInLog() {
		return false
	}
	name, ok := records.ParseName(path.Base(f.Path))
	return ok && name.Number != "" && f.resolver.logsWith[name.Family()] != nil
}

// isExport reports whether a JSON file is a snapshot: it is dated, is a journal, or has whole pages in its strings.
func (f *File) isExport() bool {
	if !strings.HasPrefix(path.Ext(f.Path), ".json") {
		return false
	}
	hasDate := tree.FolderRole(path.Base(f.Path)).Has(tree.Dated)
	isJournal := path.Ext(f.Path) == ".jsonl"
	return hasDate || isJournal || inPastFolder(f.Path) || strings.Contains(f.Text, `\n\n## `)
}

// datedName matches 20260301-sync.md, 2026-03-sync.md and v1.2.0.md.
var datedName = lazy.Regexp(`(?:^|\D)20\d\d(?:[01]\d[0-3]\d|-[01]\d)(?:\D|$)|^v\d+\.\d+`)

// IsPastPage reports whether a page's path shows that it was true when it was written, and is not kept up.
func IsPastPage(page string) bool {
	name := strings.TrimSuffix(path.Base(page), path.Ext(page))
	if (strings.Contains(name, "20") || strings.HasPrefix(name, "v")) && datedName().MatchString(name) {
		return true
	}
	if strings.HasPrefix(page, ".") { // a tool's own folder, such as .agents, holds both prompts and reports
		_, page, _ = strings.Cut(page, "/")
	}
	words := fold(name)
	if words.endsIn("living names") || inFolder(page, "template folders") {
		return false
	}
	_, opensSo := words.cut("past names")
	isHeadedSo := opensSo && name[:2] == strings.ToUpper(name[:2]) // HANDOFF-billing.md, but not audit-log.md
	isArchived := fold(path.Dir(page)).has("archives")             // docs-archive
	return words.endsIn("past names") || isHeadedSo || isArchived || inPastFolder(page)
}

func inPastFolder(page string) bool {
	for folder := range strings.SplitSeq(path.Dir(page), "/") {
		if name := fold(folder); name.endsIn("past folders") && !name.endsIn("living names") {
			return true
		}
	}
	return false
}

// ownStatus returns what follows "Status:" in a page's frontmatter or header.
func (f *File) ownStatus() words {
	const headerSize = 800
	header, _, _ := strings.Cut(f.After(0, headerSize), "\n## ")
	for line := range strings.Lines(header) {
		label, value, ok := strings.Cut(line, ":")
		if ok && strings.EqualFold(strings.Trim(label, "*_>- "), "status") {
			return fold(value)
		}
	}
	return fold("")
}

// inFolder reports whether one of the folders above a file has a name in the list.
func inFolder(file string, names list) bool {
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		if fold(folder).is(names) {
			return true
		}
	}
	return false
}

// isTemplate reports whether the file is a prompt, a form or a tool's settings, which pass from project to project.
func (f *File) isTemplate() bool {
	if f.Prose {
		return inFolder(f.Path, "template folders") || fold(path.Dir(f.Path)).has("template words")
	}
	inToolFolder := strings.HasPrefix(path.Base(path.Dir(f.Path)), ".") && path.Dir(f.Path) != "."
	return inToolFolder && strings.HasPrefix(path.Ext(f.Path), ".json") // .editor/settings.json
}

// mayBeInstalled reports whether the file is a script in a tool's folder, such as .agent/hooks,
// beside a settled log. Tools install their own scripts there, which cite their own records.
func (f *File) mayBeInstalled() bool {
	top, rest, _ := strings.Cut(f.Path, "/")
	inToolFolder := strings.Contains(rest, "/") && strings.HasPrefix(top, ".") && !fold(top).is("pipeline folders")
	return inToolFolder && !f.Prose && f.hasSettledLog()
}

// instructs reports whether a page tells readers or agents what holds today, as a README, AGENTS.md or a prompt does.
func (f *File) instructs() bool {
	name := strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path))
	isRule := strings.HasPrefix(f.Path, ".") && path.Base(path.Dir(f.Path)) == "rules" // .editor/rules/db.md
	return f.Prose && !f.kind().past && (fold(name).endsIn("living names") || isRule || f.isTemplate())
}

// isCopied reports whether the file's header says that it came from another project:
//
//	# Copied from https://example.com/acme/billing
func (f *File) isCopied() bool {
	const headerSize = 600
	for line := range strings.Lines(f.After(0, headerSize)) {
		if strings.Contains(line[len(margin(line)):], "/") && fold(line).has("copied") {
			return true
		}
	}
	return false
}

// isNamedAfter reports whether a page goes with a record, as adr-007-rollout.md and qa-adr-007.md do.
func (f *File) isNamedAfter(ref records.Ref) bool {
	if !f.Prose {
		return false
	}
	lead, rest, marked := strings.Cut(string(fold(path.Base(f.Path))), " adr ")
	digits, _, _ := strings.Cut(rest, " ")
	return marked && len(strings.Fields(lead)) <= 1 && records.Number(digits) == ref.Number
}

func (f *File) liesInLog() bool {
	holdsIt := func(log *records.Log) bool { return log.Dir != "." && tree.Within(f.Path, log.Dir) }
	return slices.ContainsFunc(f.Logs, holdsIt)
}
