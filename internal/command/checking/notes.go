package checking

import (
	"fmt"
	"maps"
	"slices"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/citations/catalog"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// leftOutNotes names the pages in the logs' folders that are not read as records, in one note for each reason.
func leftOutNotes(repo *records.Repo) []string {
	const mostNamed = 10
	byReason := map[string][]string{}
	for _, page := range repo.LeftOut {
		if isWorthNaming(repo, page.Path) {
			byReason[page.Reason] = append(byReason[page.Reason], page.Path)
		}
	}
	var notes []string
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		pages := byReason[reason]
		count := suggest.Count(len(pages), "page")
		if len(pages) > mostNamed {
			pages = append(pages[:mostNamed], suggest.Count(len(pages)-mostNamed, "other"))
		}
		notes = append(notes, fmt.Sprintf("skipped %s (%s): %s", count, reason, suggest.Join(pages, "and")))
	}
	return notes
}

// isWorthNaming reports whether a page lies in a log's folder, and is not its index. With no log, any page is.
func isWorthNaming(repo *records.Repo, page string) bool {
	i := slices.IndexFunc(repo.Logs, func(log *records.Log) bool { return tree.Within(page, log.Dir) })
	if i < 0 {
		return len(repo.Logs) == 0
	}
	text, err := repo.Read(page, disk.MaxRecord)
	if err != nil {
		return !repo.Gone(page)
	}
	return !catalog.Read(repo.Logs[i], text).IsIndex()
}

// ignoredNotes tells of the paths that hold nothing to check.
func ignoredNotes(repo *records.Repo, paths Paths) []string {
	var notes []string
	for _, name := range paths {
		listed := name == "." || repo.Has(name) || len(tree.Below(repo.Files, name)) > 0
		if !listed {
			notes = append(notes, name+" was not checked, since it is empty or git ignores it")
		}
	}
	return notes
}

// unreadNotes tells of the paths in which no citation counts.
func unreadNotes(snap *snapshot.Snapshot, paths Paths) []string {
	var unread []string
	for _, name := range paths {
		files := tree.Below(snap.Files(), name)
		if snap.Source().Has(name) {
			files = []string{name}
		}
		isRead := func(file string) bool { return isRead(snap, file) }
		if len(files) > 0 && !slices.ContainsFunc(files, isRead) {
			unread = append(unread, name)
		}
	}
	const why = "vendored, generated, test data, a changelog, a template, an archive or under cite.exclude"
	switch len(unread) {
	case 0:
		return nil
	case 1:
		return []string{fmt.Sprintf("%s was not checked, since it is %s", unread[0], why)}
	}
	return []string{fmt.Sprintf("%d paths, such as %s, were not checked, since each is %s", len(unread), unread[0], why)}
}

// isRead reports whether a file is one of the logs' own, or one whose citations count.
func isRead(snap *snapshot.Snapshot, file string) bool {
	if snap.Sketch().Has(file) {
		return true
	}
	if len(snap.Relevant([]source.Skip{{Path: file}})) == 0 {
		return snap.InLog(file)
	}
	text := snap.Text(file)
	return text == nil || !text.Role.Has(tree.Generated) // as its header may say
}
