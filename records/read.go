package records

import (
	"fmt"
	"path"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// A reader fills in a record's Front, Body, Fields and Heading from its File.
// What they mean is the same in every format.
type reader func(*Record)

var readers = map[string]reader{
	".md": readPage, ".markdown": readPage, ".mdx": readPage, ".adoc": readPage, ".asciidoc": readPage, ".rst": readPage,
	".toml": readTOML,
}

const maxLines = 200_000

func (r *Record) read(src Source) {
	if !r.Shared {
		f, err := src.Read(r.Path, disk.MaxRecord)
		if err == nil && strings.Contains(f.Text, "\x00") {
			err = fmt.Errorf("it holds NUL bytes, so it is not text in UTF-8 or UTF-16")
		} else if err == nil && strings.Count(f.Text, "\n") > maxLines {
			err = fmt.Errorf("longer than the limit of %d lines", maxLines)
		}
		if err != nil {
			r.File, r.Unreadable = source.Decode(r.Path, nil), true
			r.Problems = []node.Problem{{Pos: r.Pos(), Message: "cannot read this record: " + err.Error()}}
			return
		}
		r.File, r.Body = f, source.Span{End: len(f.Text)}
	}
	readers[strings.ToLower(path.Ext(r.Path))](r)
	r.readTitle()
	r.findConflict()
	if !r.Unreadable {
		r.readStatus()
		r.readDate()
		r.readEdges()
		r.readPreviousStatus()
	}
}

// findConflict notes an unfinished merge, after which either side may have been read.
func (r *Record) findConflict() {
	text := r.File.Text[:r.Body.End]
	if i := strings.Index(text[r.Body.Start:], "\n<<<<<<< "); i >= 0 && !markdown.Fences(text, r.Body.Start).Has(r.Body.Start+i+1) {
		r.Problems = append(r.Problems, node.Problem{Pos: r.File.Pos(r.Body.Start + i + 1), Message: "a merge left a conflict here; keep one side"})
	}
}

// key returns the field that a name stands for in this log.
func (l *Log) key(name string) string {
	if alias, ok := l.Config.Aliases[strings.ToLower(strings.Trim(name, "*_:： "))]; ok {
		return alias
	}
	return usualSpelling.Replace(Key(name))
}

var usualSpelling = strings.NewReplacer("supercede", "supersede", "superseede", "supersede", "supersededby", "superseded_by")

func (r *Record) addFields(table *node.Value) {
	if table != nil {
		for _, f := range table.Fields {
			r.Fields = append(r.Fields, Field{Key: r.Log.key(f.Key), Name: f.Key, Pos: f.Pos, Value: f.Value})
		}
	}
}

// readTOML reads a record whose first table describes it, as govctl's do.
func readTOML(r *Record) {
	r.Front, r.Problems = node.TOML(r.File, 0, len(r.File.Text))
	r.Body.Start, r.Unreadable = r.Body.End, r.Front == nil
	r.addFields(r.Front)
	for _, f := range r.Fields {
		if f.Value.Is(node.Map) {
			r.addFields(f.Value)
			break
		}
	}
}

var titleNumber = lazy.Regexp(`^(?:\[?(?:[A-Z]+-)?(?i:ADR|architect\w+ decision record)[-_ #:]{0,2}(?:[A-Za-z]+-|20\d\d-)?(\d{1,6}(?:\.\d{1,3})?)[a-z]?\b\]?` +
	`|(\d{1,6}(?:\.\d{1,3})?)(?:[.:)]\s|\s+[-–—]\s)|(0\d{1,5})\s|(?i:ADR|architect\w+ decision record)\s*[-–—:]\s)(?:[\s.:|–—-]*(?:\s|$))?[:|–—-]*`)

func (r *Record) readTitle() {
	if v := r.Get("title"); r.Heading.Text == "" && v.String() != "" {
		r.Heading.Text, r.Heading.Pos = v.String(), v.Pos
	}
	r.Title = r.Heading.Text[len(titleNumber().FindString(r.Heading.Text)):]
	// A title field keeps the exact text, which a heading may be unable to hold.
	if v := r.Get("title"); v.String() != "" && strings.IndexAny(r.File.Text[v.Pos.Offset:], ">|") != 0 {
		shown := markdown.Plain(markdown.Escape(v.Text))
		if r.Heading.Pos == v.Pos {
			r.Title = v.Text[len(titleNumber().FindString(v.Text)):]
		} else if strings.HasSuffix(r.Heading.Text, shown) && len(shown) >= len(r.Title) && (shown != r.Heading.Text || shown == r.Title) {
			r.Title = v.Text
		}
	}
	if r.Get("title") == nil && r.Title != "" {
		line, _, _ := strings.Cut(r.File.Text[r.Heading.Pos.Offset:], "\n")
		if strings.Contains(line, "`") {
			if written := strings.TrimSpace(line[len(titleNumber().FindString(line)):]); strings.ReplaceAll(written, "`", "") == r.Title {
				r.Title = written // code keeps its backticks
			}
		}
	}
	if r.Title == "" {
		r.Title = r.Get("title").String()
	}
	if r.Title == "" {
		r.Title = strings.NewReplacer("-", " ", "_", " ").Replace(r.Slug)
	}
}

// HeadingNumber returns the number that the record's title gives, or "".
func (r *Record) HeadingNumber() string {
	m := titleNumber().FindStringSubmatch(r.Heading.Text)
	if m == nil {
		return ""
	}
	if series := titleSeries().FindStringSubmatch(m[0]); series != nil && !strings.EqualFold(series[1], r.Series) {
		return "" // a ticket's number, as in "ADR PROJ-979"
	}
	return Number(m[1] + m[2] + m[3])
}

var titleSeries = lazy.Regexp(`(?i)ADR\W*([a-z]+)-\d`)
