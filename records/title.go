package records

import (
	"cmp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/outline"
)

// readTitle takes the title from the heading, the title field or the file's name, in that order.
func (r *Record) readTitle() {
	field := r.Get("title")
	if r.Heading.Text == "" && field.String() != "" {
		r.Heading = contract.Word{Text: field.String(), Pos: field.Pos}
	}
	title := naming.Title(r.Heading.Text)
	if number, rest := naming.CutNumber(r.Heading.Text); r.isOwnNumber(number, rest) {
		title = rest
	}
	if field.String() != "" {
		title = r.exactTitle(title, field)
	} else if field == nil && title != "" {
		title = r.titleWithBackticks(title)
	}
	r.Title = cmp.Or(title, field.String(), naming.TitleFromSlug(r.Slug))
}

// exactTitle prefers the title field where the heading only shows it, since a heading cannot hold every text.
func (r *Record) exactTitle(title string, field *node.Value) string {
	written := r.File.Text[field.Pos.Offset:]
	if strings.HasPrefix(written, ">") || strings.HasPrefix(written, "|") {
		return title // a YAML block, whose line ends are no part of the title
	}
	if r.Heading.Pos == field.Pos {
		return naming.Title(field.Text)
	}
	shown := outline.Plain(outline.Escape(field.Text))
	headingShowsField := strings.HasSuffix(r.Heading.Text, shown) && len(shown) >= len(title)
	fieldHasNumber := shown == r.Heading.Text && shown != title // title: "ADR-7: Use X"
	if headingShowsField && !fieldHasNumber {
		return field.Text
	}
	return title
}

// titleWithBackticks keeps the code in a heading such as "# 7. Use `sqlc`".
func (r *Record) titleWithBackticks(title string) string {
	line := firstLine(r.File.Text[r.Heading.Pos.Offset:])
	if !strings.Contains(line, "`") {
		return title
	}
	written := strings.TrimSpace(naming.Title(line))
	if strings.ReplaceAll(written, "`", "") != title {
		return title
	}
	return written
}

// HeadingNumber returns the number that the record's title gives, or "".
func (r *Record) HeadingNumber() string {
	if number, title := naming.CutNumber(r.Heading.Text); r.isOwnNumber(number, title) {
		return number
	}
	return naming.TitleNumber(r.Heading.Text, r.Series)
}

// isOwnNumber reports whether the 29 of "# 29 Use X" numbers the record, and is no part of its title.
// The file's name tells: it has that number, or else the title's first word without the number.
func (r *Record) isOwnNumber(number, title string) bool {
	if number == "" {
		return false
	}
	slugWords := strings.Split(outline.Slug(r.Slug), "-")
	firstWord, _, _ := strings.Cut(outline.Slug(title), "-")
	if slices.Contains(slugWords, number) {
		return false
	}
	return number == r.Number || firstWord == slugWords[0]
}
