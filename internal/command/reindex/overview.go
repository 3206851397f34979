package reindex

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/rewrite/draft"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
)

// Decisions returns what an overview lists: the records in force, less specs and those about what was cut.
// Where some records say that they are accepted, it leaves out those that have no status.
func Decisions(log *records.Log) []*records.Record {
	hasStatuses := slices.ContainsFunc(log.Records, func(r *records.Record) bool { return r.Status == records.Accepted })
	return slices.DeleteFunc(slices.Clone(log.Records), func(r *records.Record) bool {
		holds := r.Enforceable() || (!hasStatuses && r.InForce() && r.Cuts() == nil)
		return !holds || r.Kind().IsSpec()
	})
}

// Overview returns the decisions in force by area, a sentence each, for the page at a path.
func Overview(log *records.Log, page string) string {
	byArea := map[string][]*records.Record{}
	for _, r := range Decisions(log) {
		byArea[areaOf(r)] = append(byArea[areaOf(r)], r)
	}
	if len(byArea) == 0 {
		return "\nNo decision is in force yet.\n\n"
	}
	areas := slices.Sorted(maps.Keys(byArea))
	if areas[0] == "" {
		areas = append(areas[1:], "") // the rest come last
	}
	var out strings.Builder
	for _, area := range areas {
		if area != "" || len(areas) > 1 {
			out.WriteString("\n## " + outline.Escape(cmp.Or(area, "Other")) + "\n")
		}
		out.WriteString("\n")
		for _, r := range byArea[area] {
			out.WriteString(overviewItem(r, page) + "\n")
		}
	}
	return out.String() + "\n"
}

func overviewItem(r *records.Record, page string) string {
	item := "- " + link(r, page)
	if title := outline.Escape(r.Title); title != "" {
		item += " **" + title + "**"
	}
	if sentence := view.Decision(r); sentence != "" {
		if lead, opensList := strings.CutSuffix(sentence, ":"); opensList {
			sentence = lead + "."
		}
		item += ": " + outline.Escape(sentence)
	}
	return item
}

// areaOf returns a record's capability, or else its folder, or else what it says is its area. It may be "".
func areaOf(r *records.Record) string {
	if names := r.Capabilities(); len(names) > 0 && names[0] != "*" {
		return names[0]
	}
	dir := draft.FolderOf(r)
	if dir != r.Log.Dir && tree.Within(dir, r.Log.Dir) {
		return folderName(r.Log, tree.Relative(r.Log.Dir, dir))
	}
	for _, field := range []string{"area", "domain", "category", "component", "tags"} {
		if values := r.Get(field).Strings(); len(values) > 0 {
			first, _, _ := strings.Cut(outline.Plain(values[0]), ",")
			return view.Clip(strings.ToLower(first), 60)
		}
	}
	return r.Series
}

// folderName returns the name of the domain that owns a folder of the log, or else the folder's own.
func folderName(log *records.Log, folder string) string {
	for _, domain := range log.Config.Domains {
		if domain.Folders.Has(folder) {
			return cmp.Or(domain.Name, folder)
		}
	}
	return folder
}
