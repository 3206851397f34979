package navigate

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A Completion is the records that a half-typed id may become.
type Completion struct {
	Place                     // what the chosen id replaces
	Records []*records.Record // those in force first
}

// halfTyped matches "ADR", "ADR-00", "ADR 9" and "ADR-job-qu" at the end of a text, but not "the ADR says".
var halfTyped = lazy.Regexp(`\b(?:[A-Z][A-Z\d]*-)?(?P<id>ADR(?:-[\pL\d._-]*| ?\d+)?|adr-[\pL\d._-]*)$`)

// Complete returns the records whose number or title fits the id that is being typed before an offset.
func Complete(repo *records.Repo, file *source.File, offset int) Completion {
	const reach = 200 // a line of minified code is too long to match
	start := max(source.LineBegin(file.Text, offset), offset-reach)
	pattern := halfTyped()
	match := pattern.FindStringSubmatchIndex(file.Text[start:offset])
	if match == nil {
		return Completion{}
	}
	whole := start + match[0]
	id := start + match[2*pattern.SubexpIndex("id")]
	owner := strings.TrimSuffix(file.Text[whole:id], "-")
	query := strings.ToLower(strings.TrimLeft(file.Text[id+len("ADR"):offset], "- "))
	end := len(file.Text) - len(strings.TrimLeft(file.Text[offset:], "0123456789")) // the cursor may be inside a number

	c := Completion{Place: Place{File: file, Span: source.Span{Start: id, End: end}}}
	logs := slices.Concat(repo.LogsFor(file.Path), repo.AllLogs()[len(repo.Logs):])
	// An upstream's ids begin with its name, so a name that is typed already is replaced too.
	before := strings.TrimSuffix(file.Text[start:whole], " ")
	word := before[strings.LastIndexAny(before, " \t([/#*")+1:]
	if u := repo.Upstream(word); u != nil && u.Log != nil {
		logs, owner = []*records.Log{u.Log}, ""
		c.Start = start + len(before) - len(word)
	}
	for _, log := range logs {
		if owner != "" && log.Uses(records.Ref{Owner: owner}) {
			c.Start = whole
		}
		for _, r := range log.Records {
			if r.Number != "" && (fitsID(r, query) || fitsTitle(r, query)) {
				c.Records = append(c.Records, r)
			}
		}
	}
	slices.SortStableFunc(c.Records, func(a, b *records.Record) int { return order(a) - order(b) })
	return c
}

// fitsID reports whether a query begins the record's number, with or without its zeros and series.
func fitsID(r *records.Record, query string) bool {
	_, afterADR, _ := strings.Cut(strings.ToLower(r.ID), "adr-")
	return strings.HasPrefix(r.Number, query) || strings.HasPrefix(r.Digits, query) || strings.HasPrefix(afterADR, query)
}

// fitsTitle reports whether the title holds each part of a query such as "job-qu". Digits alone are a number.
func fitsTitle(r *records.Record, query string) bool {
	if strings.Trim(query, "0123456789.") == "" {
		return false
	}
	title := strings.ToLower(r.Title)
	isMissing := func(part string) bool { return !strings.Contains(title, part) }
	return !slices.ContainsFunc(strings.Split(query, "-"), isMissing)
}

// order puts first the records that code may rest on.
func order(r *records.Record) int {
	switch standing := r.Standing(); {
	case standing.Stale():
		return 2
	case standing == records.Proposed:
		return 1
	}
	return 0
}
