package history

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/outline"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// match pairs the records by the surest sign that they share.
func (p *Past) match(today *records.Repo) {
	for old := range p.Records() {
		if p.Kept(old) {
			r := today.At(old.Path)
			p.was[r], p.now[old] = r, r
		}
	}
	always := func(_, _ *records.Record) bool { return true }
	p.pair(today, always, byPath)
	p.pair(today, always, byFileName)
	p.pair(today, onlyNumbersDiffer, byTitle)
	p.pair(today, alike, byNumber)
	p.pair(today, sameText, byTitle)

	p.logs = map[*records.Log]*records.Log{}
	for _, log := range today.Logs {
		p.logs[log] = p.earlier(log)
	}
}

// The signs that two records are one, from the surest down.
func byPath(r *records.Record) string { return r.Path + " " + r.Key() }
func byFileName(r *records.Record) string {
	return r.Log.Root + " " + path.Base(r.Path) + " " + r.Key()
}
func byNumber(r *records.Record) string { return r.Owner + " " + r.Series + " " + r.Number }
func byTitle(r *records.Record) string  { return r.Title }

// pair matches the records that are still unpaired, share a sign, and pass the test same.
func (p *Past) pair(today *records.Repo, same func(old, r *records.Record) bool, sign func(*records.Record) string) {
	unpaired := map[string][]*records.Record{}
	for old := range p.Records() {
		if p.now[old] == nil {
			unpaired[sign(old)] = append(unpaired[sign(old)], old)
		}
	}
	for r := range today.Records() {
		if p.was[r] != nil {
			continue
		}
		for _, old := range unpaired[sign(r)] {
			if p.was[r] == nil && p.now[old] == nil && same(old, r) {
				p.was[r], p.now[old] = old, r
			}
		}
	}
}

// earlier returns the old log that became one of today's, or nil.
func (p *Past) earlier(log *records.Log) *records.Log {
	if i := slices.IndexFunc(p.Logs, func(old *records.Log) bool { return old.Dir == log.Dir }); i >= 0 {
		return p.Logs[i]
	}
	stayed := func(old *records.Record) bool { return p.now[old] != nil && p.now[old].Path == old.Path }
	for _, r := range log.Records {
		if old := p.was[r]; old != nil && old != r && !slices.ContainsFunc(old.Log.Records, stayed) {
			return old.Log // the whole log moved
		}
	}
	for _, old := range p.Logs {
		sameConfig := old.Config.Path != "" && old.Config.Path == log.Config.Path && old.Root == log.Root
		shrank := len(log.Records) == 0 || tree.Within(log.Dir, old.Dir)
		if sameConfig && shrank {
			return old
		}
	}
	return nil
}

// alike reports whether two files with one number are versions of one record.
func alike(old, r *records.Record) bool {
	sameTitle := outline.Slug(old.Title) == outline.Slug(r.Title)
	sameSlug := old.Slug != "" && old.Slug == r.Slug
	return sameTitle || sameSlug || sameText(old, r)
}

// onlyNumbersDiffer reports whether a record is an old one with other digits, and perhaps more at its end.
func onlyNumbersDiffer(old, r *records.Record) bool {
	withoutDigits := func(r *records.Record) string {
		return strings.TrimSpace(strings.Join(strings.FieldsFunc(r.File.Text, unicode.IsDigit), ""))
	}
	return old.Slug == r.Slug && !r.Shared && strings.HasPrefix(withoutDigits(r), withoutDigits(old))
}

// sameText reports whether most of the shorter record's phrases are in the other.
func sameText(a, b *records.Record) bool {
	first, second := phrases(a), phrases(b)
	shared := 0
	for phrase := range first {
		if second[phrase] {
			shared++
		}
	}
	return 2*shared > min(len(first), len(second))
}

// phrases returns each run of three words, outside the headings and fields that every record has.
func phrases(r *records.Record) map[[3]string]bool {
	isLabel := map[int]bool{} // by line
	for _, f := range r.Fields {
		isLabel[f.Pos.Line] = f.Label
		isLabel[f.Value.Pos.Line] = f.Label
	}
	start := r.Body.Start
	if start == r.Body.End { // TOML, or nothing but frontmatter
		start = 0
	}
	found := map[[3]string]bool{}
	var run [3]string
	for _, line := range r.Outline().Prose(source.Span{Start: start, End: r.Body.End}) {
		if strings.HasPrefix(line.Text, "#") || isLabel[r.File.Pos(line.Start).Line] {
			continue
		}
		for word := range strings.FieldsSeq(line.Text) {
			run = [3]string{run[1], run[2], word}
			if run[0] != "" {
				found[run] = true
			}
		}
	}
	return found
}
