package cite

// This file tells what kind of page a citation is in.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/lang"
	"github.com/adrvet/adrvet/records"
)

// A pageKind is the time that a page speaks of.
type pageKind int

const (
	livingPage pageKind = iota // or source code
	pastPage
	planPage
)

// Historical reports whether the citation is in a page that tells how things once were.
func (c Citation) Historical() bool { return c.File.kind() == pastPage }

// DatedBy returns the name of the sign that puts the citation in the past, or "".
func (c Citation) DatedBy() string {
	if c.Historical() {
		return dated
	}
	return ""
}

// isPlanned reports whether the citation is in a plan, and not in a row that is marked as done.
func (c Citation) isPlanned() bool {
	if c.File.kind() != planPage {
		return false
	}
	_, after := c.around()
	return !hasAside(after, doneStatuses)
}

// isInPrompt reports whether a page is one of those that make up cases, and pass from project to project.
func (c Citation) isInPrompt() bool { return c.File.Prose && isPrompt(c.File.Path) }

// workItem matches the path of the notes on one numbered piece of work.
// A manual numbers its chapters too, so a number alone is not enough.
var workItem = lazy.Regexp(`(?i)(?:^|/)(?:specs/\d+-[^/]+/` + // "specs/004-cart/tasks.md"
	`|(?:stories|epics|issues|sprints|plans)/(?:[a-z]+-)?\d` + // "stories/SHOP-12.md"
	`|(?:story|epic|issue|sprint|milestone|phase|session)[-_]?\d)`) // "milestone-3/scope.md"

func (c Citation) isInWorkItem() bool {
	return c.File.Prose && workItem().MatchString(c.File.Path) && !isPrompt(c.File.Path)
}

func isPrompt(page string) bool { return fold(path.Dir(page)).has(promptFolders) }

func (f *File) kind() pageKind { return f.known.kind.Get(f.findKind) }

func (f *File) findKind() pageKind {
	if f.isInLog {
		return livingPage // its links must work, whatever its name or status
	}
	if !f.Prose {
		isJournal := path.Ext(f.Path) == ".jsonl"
		isExport := lang.Of(f.Path).Kind == lang.Data && date().MatchString(f.Path)
		if f.Role.Has(tree.Dated) || isJournal || isExport {
			return pastPage
		}
		return livingPage
	}
	header := f.header()
	status := statusIn(header)
	folders := fold(path.Dir(f.Path))
	isPlan := fold(path.Base(f.Path)).has(planNames) || folders.has(planFolders)
	// A folder such as reports/ may hold the manual of a feature, so it takes a date as well.
	isReport := folders.has(reportFolders) && date().MatchString(header)
	switch {
	case IsPastPage(f.Path), isReport, status.opensWith(pastStatuses), f.standsForRecord():
		return pastPage
	case isPlan && status.opensWith(doneStatuses):
		return pastPage
	case isPlan, status.opensWith(planStatuses):
		return planPage
	}
	return livingPage
}

// date matches 2026-03-01, 2026-03, 2026/03 and 20260301.
var date = lazy.Regexp(`(?:^|\D)20\d\d(?:[01]\d[0-3]\d|[-/][01]\d)(?:\D|$)`)

// IsPastPage reports whether a page's path shows that it was true when it was written, and is not kept up.
func IsPastPage(page string) bool {
	name := strings.TrimSuffix(path.Base(page), path.Ext(page))
	isReport := fold(name).endsIn(reports) && !isPrompt(page) // skills/review.md tells how to write one
	return strings.Contains(page, "versioned_docs/") || date().MatchString(page) || isReport
}

// header returns the page's frontmatter, its title, and the lines just below.
func (f *File) header() string {
	const size = 800
	header, _, _ := strings.Cut(f.After(0, size), "\n## ")
	return header
}

// statusIn returns what follows "Status:" in a page's header.
func statusIn(header string) words {
	for line := range strings.Lines(header) {
		label, value, ok := strings.Cut(line, ":")
		if ok && strings.EqualFold(strings.Trim(label, "*_>- "), "status") {
			return fold(value)
		}
	}
	return nil
}

// standsForRecord reports whether a page in a log is a translation of a record, or notes
// on it, as adr/0007-cache.ja.md is. Its prose is history, just as the record's is.
func (f *File) standsForRecord() bool {
	holdsIt := func(log *records.Log) bool { return log.Dir != "." && tree.Within(f.Path, log.Dir) }
	name, ok := records.ParseName(path.Base(f.Path))
	return ok && name.Number != "" && f.resolver.logsWith[name.Family()] != nil && slices.ContainsFunc(f.Logs, holdsIt)
}
