package catalog

// This file tells an index from a page that picks some records.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/dialect/index"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// fewest is how many records a page must list, unless it is a log's own front page.
const fewest = 3

// Both match a slug.
var (
	// "Index", "Architecture Decision Records (ADRs)", "Decision log", but not "Storage decisions".
	indexHeading = pattern.New(`^(?:\d+-)*(?:(?:the|all|our|of|architecture|architectural|design|technical|` +
		`existing|current|decisions?|records?|adrs?|log|index|list|register|registry|catalog(?:ue)?|` +
		`table|contents|toc)(?:-|$))+$`)

	// "Key decisions", "Start here:", "The records that apply to this service".
	selection = pattern.New(`(?:^|-)(?:key|start-(?:here|with)|selected|highlights?|related|relevant|recent|latest|` +
		`important|notable|essential|foundational|reading|read-(?:these|first)|see-also|references|examples?|` +
		`appl(?:y|ies|icable)|affect(?:s|ing)?|some|a-few)(?:-|$)`)
)

// IsIndex reports whether the page sets out to list the log's records.
func (p *Page) IsIndex() bool {
	if p.Marked || p.KeptByHand() {
		return true
	}
	return p.isFrontPage() && slices.ContainsFunc(p.Rows, p.inConflict)
}

func (p *Page) inConflict(row Row) bool {
	return slices.ContainsFunc(p.Conflicts, func(c index.Conflict) bool { return Holds(c.Span, row.Start) })
}

func (p *Page) isFrontPage() bool { return slices.Contains(p.Log.Pages, p.Path) }

// KeptByHand reports whether the rows outside adrvet's own table make an index.
// The further a page is from the log's front page, the more signs that takes.
func (p *Page) KeptByHand() bool {
	if p.isFrontPage() && len(p.unlisted(p.Rows)) < len(recordsOf(p.Rows)) {
		return true
	}
	rows := p.Entries()
	listed := len(recordsOf(rows))
	if listed == 0 {
		return false
	}
	announced := most(rows, func(row Row) bool { return isIndexHeading(row.Group.Section.Heading.Text) })
	givesStatus := most(rows, func(row Row) bool { return row.Status != "" })
	if p.isFrontPage() {
		stopped := stopsShort(rows, p.unlisted(rows))
		if givesStatus {
			return stopped || announced
		}
		return stopped && announced && listed >= fewest
	}

	const many = 8
	setsOutTo := givesStatus || (announced && p.speaksForLog())
	if listed < fewest || (listed < many && !setsOutTo) {
		return false
	}
	missing := p.unlisted(rows)
	listsNearlyAll := listed >= many && 10*len(missing) <= listed
	fallsLittleShort := stopsShort(rows, missing) || (announced && len(missing) < listed)
	return (listsNearlyAll || (setsOutTo && fallsLittleShort)) && most(rows, p.givesTitle)
}

// Entries returns the rows written by hand, but for those under words such as "Key decisions".
func (p *Page) Entries() []Row {
	picks := map[*index.Group]bool{}
	return slices.DeleteFunc(slices.Clone(p.Rows), func(row Row) bool {
		if _, known := picks[row.Group]; !known {
			picks[row.Group] = isSelection(row.Group)
		}
		return picks[row.Group]
	})
}

func isSelection(group *index.Group) bool {
	words := group.Section.Heading.Text
	if introduces := strings.HasSuffix(strings.TrimRight(group.LeadIn, "*_"), ":"); introduces {
		words += " " + group.LeadIn
	}
	return selection.Matches(outline.Slug(words))
}

func isIndexHeading(text string) bool {
	return indexHeading.Matches(outline.Slug(outline.Plain(text)))
}

// speaksForLog reports whether the page is about the whole project or about its
// records. Under "Decisions", the README of one package lists that package's.
func (p *Page) speaksForLog() bool {
	stem := strings.TrimSuffix(path.Base(p.Path), path.Ext(p.Path))
	isAboveLog := tree.Within(p.Log.Dir, path.Dir(p.Path))
	sections := p.Layout.Sections
	hasIndexTitle := len(sections) > 1 && isIndexHeading(sections[1].Heading.Text)
	return isAboveLog || tree.Within(p.Path, p.Log.Dir) || hasIndexTitle || (stem != "index" && isIndexHeading(stem))
}

// stopsShort reports whether the rows leave out hardly any record that is older than the last one that they list.
func stopsShort(rows []Row, missing []*records.Record) bool {
	listed := recordsOf(rows)
	all := rows[0].Record.Log.Records
	last := len(all) - 1
	for !listed[all[last]] {
		last--
	}
	gaps := 0
	for _, r := range missing {
		if slices.Contains(all[:last], r) {
			gaps++
		}
	}
	return 5*gaps <= len(listed)
}

func most(rows []Row, holds func(Row) bool) bool {
	count := 0
	for _, row := range rows {
		if holds(row) {
			count++
		}
	}
	return 2*count > len(rows)
}

func (p *Page) givesTitle(row Row) bool { return HasTitle(p.Text[row.Start:row.End], row.Record) }

// HasTitle reports whether text shows at least half of the words of a record's title.
func HasTitle(text string, r *records.Record) bool {
	shown := strings.Split(outline.Slug(outline.Plain(text)), "-")
	words := strings.Split(outline.Slug(r.Title), "-")
	found := 0
	for _, word := range words {
		if word != "" && slices.Contains(shown, word) {
			found++
		}
	}
	return 2*found >= len(words)
}

// ListedBy returns the logs that a file may be an index of, to judge by its
// citations alone. It spares nearly every page a closer reading.
func ListedBy(f *cite.File) []*records.Log {
	if len(f.Citations) < fewest {
		return nil
	}
	var logs []*records.Log
	seen := map[*records.Record]bool{}
	counts := map[*records.Log]int{}
	for _, c := range f.Citations {
		if len(c.Records) == 0 || seen[c.Records[0]] || !opensRow(c) {
			continue
		}
		r := c.Records[0]
		seen[r] = true
		counts[r.Log]++
		if counts[r.Log] == fewest && !c.Historical() {
			logs = append(logs, r.Log)
		}
	}
	return logs
}

// opensRow reports whether a citation may be what a row stands for: "- ADR-7", "| 7 | [Cache](0007-cache.md)".
func opensRow(c cite.Citation) bool {
	const reach = 24
	text := c.File.Text
	lead := strings.TrimSpace(text[source.LineBegin(text, c.Start):c.Start])
	if lead == "" || !strings.ContainsAny(lead[:1], "|-*+0123456789") {
		return false
	}
	return len(lead) <= reach || c.ByPath
}
