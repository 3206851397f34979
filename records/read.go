package records

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/dialect/date"
	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/internal/dialect/page"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// read fills in what the record's text says. The format decides where its Front,
// Body, Fields and Heading are; what they mean is the same in every format.
func (r *Record) read(src Source) {
	if !r.Shared {
		f, err := readText(src, r.Path)
		if err != nil {
			r.File = source.Decode(r.Path, nil)
			r.Unreadable = true
			if !errors.Is(err, tree.ErrAbsent) { // that is no fault of the record
				r.Problems = []node.Problem{{Pos: r.Pos(), Message: "cannot read this record: " + err.Error()}}
			}
			return
		}
		r.File = f
		r.Body = source.Span{End: len(f.Text)}
	}
	if outline.FormatOf(r.Path) == outline.TOML {
		r.readTOML()
	} else {
		r.readPage()
	}
	r.readTitle()
	if offset := r.Outline().TooDeep; offset > 0 {
		r.addProblem(offset, fmt.Sprintf("lists and quotes are nested past the limit of %d levels here", outline.MaxDepth))
	}
	if !r.Unreadable {
		r.readStatus()
		r.readDate()
		r.readEdges()
		r.readPreviousStatus()
	}
}

func (r *Record) addProblem(offset int, message string) {
	r.Problems = append(r.Problems, node.Problem{Pos: r.File.Pos(offset), Message: message})
}

// readText reads a file, and refuses one that cannot be a record.
func readText(src Source, file string) (*source.File, error) {
	const maxLines = 200_000
	f, err := src.Read(file, disk.MaxRecord)
	switch {
	case err != nil:
		return nil, err
	case strings.Contains(f.Text, "\x00"):
		return nil, errors.New("it holds NUL bytes, so it is not text in UTF-8, or in UTF-16 with a byte-order mark")
	case strings.Count(f.Text, "\n") > maxLines:
		return nil, fmt.Errorf("longer than the limit of %d lines", maxLines)
	}
	return f, nil
}

// readTOML reads a record whose first table describes it, as govctl's do.
func (r *Record) readTOML() {
	r.Front, r.Problems = node.TOML(r.File, 0, len(r.File.Text))
	r.Body.Start = r.Body.End
	r.body = &body{Page: outline.OfData(r.File.Text, r.Front)}
	r.Unreadable = r.Front == nil
	r.addFields(r.Front)
	if i := slices.IndexFunc(r.Fields, func(f Field) bool { return f.Value.Is(node.Map) }); i >= 0 {
		r.addFields(r.Fields[i].Value)
	}
}

// readPage reads a record in Markdown, AsciiDoc or reStructuredText.
func (r *Record) readPage() {
	if !r.Shared {
		r.readFrontmatter()
	}
	r.body = &body{Page: outline.ReadPart(r.Path, r.File.Text, r.Body)}
	if offset, ok := page.MergeConflict(r.Outline()); ok {
		r.addProblem(offset, "a merge left a conflict here; keep one side")
	}
	p := page.Read(r.Outline(), r.Log.words(), r.Get("title") != nil)
	if p.Title != nil {
		r.Heading = contract.Word{Text: p.Title.Text, Pos: r.File.Pos(p.Title.Start)}
	}
	r.paragraphs = p.Paragraphs
	for _, f := range p.Fields {
		r.addLabel(f)
	}
	if r.Field("status") == nil {
		r.findStatusField(p)
	} else if r.Imported() {
		r.findStatusFromBeforeImport(p)
	}
}

// findStatusFromBeforeImport keeps as a label the status that only the page's best guess had found.
func (r *Record) findStatusFromBeforeImport(p *page.Page) {
	isStatusLabel := func(f Field) bool { return f.Label && f.Key == "status" }
	hadStatus := !r.Front.Get("imported").Get("status").Empty()
	if !hadStatus || slices.ContainsFunc(r.Fields, isStatusLabel) {
		return
	}
	for _, f := range p.GuessStatus() {
		r.addLabel(f)
	}
}

// findStatusField takes a field such as "state: accepted" for the status, or else the page's best guess.
func (r *Record) findStatusField(p *page.Page) {
	for i, f := range r.Fields {
		if !lexicon.MayHoldStatus(f.Key) {
			continue
		}
		if status, _, _ := r.Log.ReadStatus(f.Value.String()); status != "" {
			r.Fields[i].Key = "status"
			return
		}
	}
	for _, f := range p.GuessStatus() {
		r.addLabel(f)
	}
}

func (r *Record) readFrontmatter() {
	front, ok := outline.Frontmatter(r.File.Text)
	if !ok {
		return
	}
	r.Body.Start = front.Body
	switch {
	case !front.Closed:
		line := r.File.Pos(front.Start).Line - 1
		fence := strings.TrimSpace(r.File.Line(line))
		r.Problems = []node.Problem{{
			Pos:     r.File.Pos(r.File.LineStart(line)),
			Message: "frontmatter is never closed; end it with a line that holds only " + fence,
		}}
	case front.TOML:
		r.Front, r.Problems = node.TOML(r.File, front.Start, front.End)
	default:
		r.Front, r.Problems = node.YAML(r.File, front.Start, front.End)
	}
	if r.Front.Is(node.Scalar) || r.Front.Is(node.List) {
		message := "frontmatter must be a map of keys, not " + r.Front.Kind.String()
		r.Problems = []node.Problem{{Pos: r.Front.Pos, Message: message}}
		r.Front = nil
	}
	if r.Front == nil && front.Closed && !front.TOML && !r.Log.Typed() {
		r.Front = readPastSlips(r.File, front.Span)
	}
	r.Unreadable = r.Front == nil
	r.addFields(r.Front)
}

func (r *Record) addFields(table *node.Value) {
	if table == nil {
		return
	}
	for _, f := range table.Fields {
		key := r.Log.words().Key(f.Key)
		if !r.Typed() { // adr/v1 has only its own keys
			key = lexicon.Translate(key)
		}
		r.Fields = append(r.Fields, Field{Key: key, Name: f.Key, Pos: f.Pos, Value: f.Value})
	}
}

func (r *Record) addLabel(f page.Field) {
	r.Fields = append(r.Fields, Field{
		Key:   f.Key,
		Name:  f.Name,
		Pos:   r.File.Pos(f.Start),
		Value: r.valueAt(source.Span{Start: f.Value.Start, End: max(f.Value.Start, f.Value.End)}),
		Label: true,
	})
}

// valueAt returns a span of the record's text as a value.
func (r *Record) valueAt(s source.Span) *node.Value {
	return &node.Value{Kind: node.Scalar, Pos: r.File.Pos(s.Start), Text: r.File.Text[s.Start:s.End]}
}

func (r *Record) readDate() {
	for _, key := range lexicon.DateKeys() {
		if line := firstLine(r.Get(key).String()); line != "" {
			r.Date = date.ISO(strings.Trim(outline.Plain(line), "*_ "))
			return
		}
	}
	// "Data" is the date in Italian and Portuguese, but not in English.
	if day := date.ISO(firstLine(r.Get("data").String())); isDay(day) {
		r.Date = day
	}
}

// Dated reports whether Date is a real day.
func (r *Record) Dated() bool { return isDay(r.Date) }

func isDay(text string) bool {
	_, err := time.Parse(time.DateOnly, text)
	return err == nil
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
