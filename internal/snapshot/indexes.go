package snapshot

import (
	"context"
	"slices"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/citations/catalog"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
)

// Indexes returns the pages that are an index of some log. Those outside the
// logs' folders are found by their citations, which a whole check has read already.
func (s *Snapshot) Indexes(ctx context.Context) []*catalog.Page {
	elsewhere := s.listingPages(ctx)
	type candidate struct {
		log  *records.Log
		file string
	}
	var candidates []candidate
	for _, log := range s.Repo().Logs {
		others := elsewhere[log]
		for _, file := range s.Repo().Unread {
			isCurrent := !tree.RoleOf(file).Has(tree.Dated|tree.Archive|tree.Changelog) && !cite.IsPastPage(file)
			if tree.Within(file, log.Dir) && isCurrent {
				others = append(others, file) // its rows may be bare numbers, which cite nothing
			}
		}
		others = slices.DeleteFunc(others, func(file string) bool { return slices.Contains(log.Pages, file) })
		slices.Sort(others)
		for _, file := range slices.Concat(log.Pages, slices.Compact(others)) {
			candidates = append(candidates, candidate{log: log, file: file})
		}
	}

	indexes := make([]*catalog.Page, len(candidates))
	parallel.Each(len(candidates), func(_, i int) { indexes[i] = s.readIndex(candidates[i].log, candidates[i].file) })
	return slices.DeleteFunc(indexes, func(page *catalog.Page) bool { return page == nil })
}

// readIndex returns a file as an index of a log, or nil if it is not one.
func (s *Snapshot) readIndex(log *records.Log, file string) *catalog.Page {
	text, err := s.files.read(file, disk.MaxRecord)
	if err != nil {
		return nil
	}
	if page := catalog.Read(log, text); page.IsIndex() {
		return page
	}
	return nil
}

// listingPages returns, for each log, the pages that have rows for several of its records.
func (s *Snapshot) listingPages(ctx context.Context) map[*records.Log][]string {
	byLog := map[*records.Log][]string{}
	for _, f := range s.citingPages(ctx) {
		for _, log := range catalog.ListedBy(f) {
			byLog[log] = append(byLog[log], f.Path)
		}
	}
	return byLog
}
