package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
)

// A Brief names a record.
type Brief struct {
	ID       string         `json:"id"`
	Number   string         `json:"number"`
	Path     string         `json:"path"`
	Title    string         `json:"title"`
	Status   records.Status `json:"status"`             // what it declares
	Standing records.Status `json:"standing"`           // what the whole log makes it
	Upstream string         `json:"upstream,omitempty"` // whose record it is, if not this repository's

	record *records.Record
}

// BriefOf names a record.
func BriefOf(r *records.Record) Brief {
	return Brief{
		ID:       r.ID,
		Number:   r.Number,
		Path:     r.Path,
		Title:    r.Title,
		Status:   r.Status,
		Standing: r.Standing(),
		Upstream: r.Log.Upstream,
		record:   r,
	}
}

// Record returns the record that is named.
func (b Brief) Record() *records.Record { return b.record }

// standingText words a record's standing: "superseded by ADR-9 (says accepted)".
func (b Brief) standingText() string {
	r := b.record
	text := cmp.Or(string(b.Standing), Clip(writtenStatus(r), 24), "no status")
	if r.Unreadable && b.Standing == "" {
		text = "unreadable"
	}
	if next := records.IDs(r.Successors()); b.Standing == records.Superseded && len(next) > 0 {
		text += " by " + strings.Join(next, ", ")
	}
	if b.Status != b.Standing && b.Status != "" {
		text += " (says " + string(b.Status) + ")"
	}
	return text
}

func (b Brief) cells() []string { return []string{b.ID, b.standingText(), printable.OneLine(b.Title)} }

// writtenStatus returns a record's status in its own words.
func writtenStatus(r *records.Record) string {
	if len(r.Declared) == 0 {
		return ""
	}
	return printable.OneLine(r.Declared[0].Text)
}

// A Row is one record in a list.
type Row struct {
	Brief
	SupersededBy []string     `json:"superseded_by"`
	Date         string       `json:"date"`
	Contract     string       `json:"contract"`
	Kind         string       `json:"kind"`
	Verb         string       `json:"verb"`
	Capabilities []string     `json:"capabilities"`
	Tags         []string     `json:"tags"`
	Citations    int          `json:"citations"`       // outside the log; see [List.CountCitations]
	State        string       `json:"state,omitempty"` // of a spec
	Enacted      string       `json:"enacted,omitempty"`
	Considered   []Considered `json:"considered"`
	Log          string       `json:"log"` // its log's folder
}

// A Considered is one answer from an operator.
type Considered struct {
	Operator   string   `json:"operator"`
	Said       string   `json:"said"`
	Via        string   `json:"via"`
	Covers     []string `json:"covers"`
	Canary     string   `json:"canary,omitempty"`
	Paraphrase bool     `json:"paraphrase,omitempty"`
}

func rowOf(r *records.Record) Row {
	row := Row{
		Brief:        BriefOf(r),
		SupersededBy: r.SuccessorNumbers(),
		Date:         r.Date,
		Contract:     r.Contract(),
		Kind:         kindOf(r),
		Verb:         r.Verb(),
		Capabilities: nonNil(r.Capabilities()),
		Tags:         tagsOf(r),
		State:        r.SpecState(),
		Enacted:      r.Front.Get("enacted").String(),
		Considered:   []Considered{},
		Log:          r.Log.Dir,
	}
	for _, entry := range r.Front.Get("considered").Each() {
		paraphrase, _ := entry.Get("paraphrase").Bool()
		row.Considered = append(row.Considered, Considered{
			Operator:   verbatim(entry.Get("operator")),
			Said:       cmp.Or(verbatim(entry.Get("said")), entry.Text), // an entry may be bare text
			Via:        verbatim(entry.Get("via")),
			Covers:     nonNil(entry.Get("covers").Strings()),
			Canary:     entry.Get("canary").String(),
			Paraphrase: paraphrase,
		})
	}
	return row
}

// nonNil returns a slice that encodes as [] when it is empty, so that jq can always iterate over it.
func nonNil[T any](items []T) []T { return append([]T{}, items...) }

// kindOf also reads the label that some v0 logs have, less any note: "Kind: **policy** (see below)".
func kindOf(r *records.Record) string {
	kind := r.Get("kind").String()
	if r.Typed() {
		return kind
	}
	kind = outline.Plain(kind)
	if i := strings.IndexAny(kind, "(,;—\n"); i >= 0 {
		kind = kind[:i]
	}
	return strings.Trim(kind, "*_ ")
}

// tagsOf reads a record's tags, from a list or from a label such as "Tags: `api`, #storage".
func tagsOf(r *records.Record) []string {
	tags := []string{}
	isSeparator := func(c rune) bool { return c == ',' || c == ';' || c == '\n' }
	for _, value := range cmp.Or(r.Get("tags"), r.Get("tag")).Each() {
		text := strings.ReplaceAll(value.String(), " #", ",") // "#api #storage"
		for item := range strings.FieldsFuncSeq(text, isSeparator) {
			if tag := strings.Trim(item, " \t#*`[]\"'-"); tag != "" {
				tags = append(tags, tag)
			}
		}
	}
	return tags
}

// A List is some records.
type List []Row

// CountCitations sets how often the files cite each record.
func (l List) CountCitations(files []*cite.File) {
	counts := map[*records.Record]int{}
	for _, f := range files {
		for _, c := range f.Citations {
			for _, r := range c.Records {
				counts[r]++
			}
		}
	}
	for i := range l {
		l[i].Citations = counts[l[i].record]
	}
}

// Write writes one line for each record, and one table for each log.
func (l List) Write(p *Page) {
	severalLogs := slices.ContainsFunc(l, func(row Row) bool { return row.record.Log != l[0].record.Log })
	var rows [][]string
	for i, row := range l {
		rows = append(rows, row.listCells())
		if logGoesOn := i+1 < len(l) && l[i+1].record.Log == row.record.Log; logGoesOn {
			continue
		}
		if severalLogs {
			p.gap()
			p.Linef("%s (%s)", p.path(row.Log), suggest.Count(len(rows), "record"))
		}
		p.Table([]string{"ID", "STATUS", "DATE", "KIND", "CAPABILITY", "CITED", "TITLE"}, rows)
		rows = nil
	}
}

func (r Row) listCells() []string {
	kind := r.Kind
	if r.Verb != "" {
		kind += ": " + r.Verb
	}
	capabilities := strings.Join(r.Capabilities, ", ")
	return []string{
		r.ID,
		r.standingText(),
		Clip(r.Date, 20),
		printable.OneLine(kind),
		printable.OneLine(capabilities),
		strconv.Itoa(r.Citations),
		printable.OneLine(r.Title),
	}
}
