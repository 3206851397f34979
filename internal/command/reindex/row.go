package reindex

// This file writes the row of one record on the model of another's.

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/citations/catalog"
	"github.com/adrvet/adrvet/internal/dialect/index"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
)

var (
	// "[Use X](0007-x.md)", "[Use X][7]" or "[ADR-N]".
	anyLink = pattern.New(`\[(?P<text>(?:\\.|[^\[\]\\]|\[[^\]]*\])+)\](?:\(<?(?P<target>[^)>#]*)[^)]*\)|\[[^\]]*\])?`)

	// The id or number that opens a text or a row: "**ADR-N**: Use X", "| [0007](".
	opening = pattern.New(`^[^\pL\d]*(?P<id>(?:` + naming.ID + `|(?P<digits>` + naming.Digits + `))[a-z]?)\b`)

	// Words, and the marks around them: " — **Use X**".
	padded = pattern.New(`^(?P<lead>[\s*_:.)\]—–-]*)(?P<words>.*?)(?P<trail>[\s*_]*)$`)

	firstNumber = pattern.New(`\d+`)
)

func isTitleColumn(key string) bool {
	return slices.Contains([]string{"title", "decision", "name", "subject", "topic", "description", "summary"}, key)
}

func isDateColumn(key string) bool { return key == "date" || key == "created" || key == "decided" }

// A copyist writes the parts of one row. The title goes in the first place where the model has words.
type copyist struct {
	page     string
	from, to *records.Record
	titled   bool // the title has been written
}

// rowLike returns a record's row. A column that the record cannot fill is left empty.
func (m *Mender) rowLike(model catalog.Row, r *records.Record) string {
	c := &copyist{page: m.Path, from: model.Record, to: r}
	first := model.Cells[0]
	margin := m.Text[model.Start:first.Start]
	if isItem := !strings.Contains(margin, "|") && len(model.Cells) == 1; isItem {
		status := model.StatusCell.Text
		item := c.bullet(margin) + c.text(strings.TrimSuffix(first.Text, status))
		if status != "" {
			item += m.statusLike(status, r, false)
		}
		return item
	}

	row := margin
	for i, cell := range model.Cells {
		next := model.End
		if i+1 < len(model.Cells) {
			next = model.Cells[i+1].Start
		}
		bar := strings.TrimLeft(m.Text[cell.End():next], " ")
		text := m.cellLike(model, i, c)
		if strings.Contains(m.Text[model.Start:model.End], " |") && bar != "" {
			text += " "
		}
		if m.isAligned(model) {
			text = pad(text, m.Text[cell.Start:next-len(bar)])
		}
		row += text + bar
	}
	return row
}

func (m *Mender) cellLike(model catalog.Row, column int, c *copyist) string {
	text := model.Cells[column].Text
	key := ""
	if column < len(model.Group.Columns) {
		key = model.Group.Columns[column]
	}
	_, hasID := c.id(text)
	stem := stemOf(c.from.Path)
	switch {
	case column == model.Group.StatusColumn():
		return m.statusLike(text, c.to, false)
	case isDateColumn(key):
		return outline.Escape(c.to.Date)
	case hasID && column < 2:
		return c.text(text)
	case !c.titled && (isTitleColumn(key) || catalog.HasTitle(text, c.from)):
		return c.text(cmp.Or(text, "title"))
	case strings.Contains(text, stem) && c.titled: // "[read](0007-x.md)"
		if link, ok := anyLink.Find(text); ok {
			return "[" + strings.ReplaceAll(link.Group("text"), stem, stemOf(c.to.Path)) + "](" + c.target(link) + ")"
		}
	case strings.Contains(text, stem):
		return c.text(text)
	}
	return fieldOf(c.to, key)
}

// fieldOf returns what a record says under the name of a column, such as "Tags", if that is short.
func fieldOf(r *records.Record, key string) string {
	const longest = 80
	text := outline.Plain(strings.Join(r.Get(key).Strings(), ", "))
	if len(text) > longest || strings.Contains(text, records.PromptMark) {
		return ""
	}
	return outline.Escape(text)
}

// firstRow returns a record's row for a table that has none to go by.
func (m *Mender) firstRow(table *index.Group, r *records.Record) string {
	row := "|"
	title := slices.IndexFunc(table.Columns, isTitleColumn)
	for i, key := range table.Columns {
		cell := fieldOf(r, key)
		switch {
		case i == 0 && title == 0:
			cell = link(r, m.Path) + " " + outline.Escape(r.Title)
		case i == title:
			cell = outline.Escape(r.Title)
		case i == table.StatusColumn():
			cell = m.statusLike("", r, false)
		case isDateColumn(key):
			cell = outline.Escape(r.Date)
		case i == 0:
			cell = link(r, m.Path)
		}
		row += " " + cell + " |"
	}
	return row
}

// bullet copies the mark of a list item. In "7. ", the number follows the record's if the model's does.
func (c *copyist) bullet(mark string) string {
	m, ok := firstNumber.Find(mark)
	if !ok {
		return mark
	}
	digits := mark[m.Start:m.End]
	next, _ := strconv.Atoi(digits)
	number := strconv.Itoa(next + 1)
	if naming.Number(digits) == c.from.Number && c.to.Number != "" {
		number = strconv.Itoa(c.to.Family())
	}
	return mark[:m.Start] + number + mark[m.End:]
}

// text copies a cell or an item, such as "[ADR-N](0007-x.md) — Use X". What follows the title is the model's own.
func (c *copyist) text(model string) string {
	link, ok := anyLink.Find(model)
	isOwnLink := ok && (link.Group("target") == "" || strings.Contains(link.Group("target"), stemOf(c.from.Path)))
	if _, hasID := c.id(link.Group("text")); !isOwnLink && !hasID {
		return c.words(model)
	}
	before := c.words(model[:link.Start])
	label := link.Group("text")
	if stem := stemOf(c.from.Path); strings.Contains(label, stem) && c.from.Slug != "" {
		label = strings.ReplaceAll(label, stem, outline.Escape(stemOf(c.to.Path)))
	} else {
		label = cmp.Or(c.words(label), outline.Escape(c.to.ID))
	}
	after := c.words(model[link.End:])
	if after == "" {
		after = closing(strings.Trim(before, " "))
	}
	return before + "[" + label + "](" + c.target(link) + ")" + after
}

// words copies text that has no link: an id, a title, both or neither.
func (c *copyist) words(model string) string {
	out := ""
	if m, ok := c.id(model); ok {
		span, _ := m.GroupSpan("id")
		out = model[:span.Start] + c.idLike(m)
		model = model[span.End:]
	}
	m, _ := padded.Find(model)
	switch {
	case outline.Slug(m.Group("words")) == "":
		return out + model
	case c.titled:
		return out + closing(out)
	}
	c.titled = true
	out += m.Group("lead")
	isBold := strings.Count(out, "**")%2 == 1 && strings.Contains(m.Group("words")+m.Group("trail"), "**")
	if isBold {
		return out + outline.Escape(c.to.Title) + "**"
	}
	return out + outline.Escape(c.to.Title)
}

// id finds the model's id or number at the start of a text.
func (c *copyist) id(text string) (pattern.Match, bool) {
	m, ok := opening.Find(text)
	return m, ok && naming.RefOf(m).Number == c.from.Number
}

// idLike spells the record's id as the model's is spelt: "ADR N", "0007" or "7".
func (c *copyist) idLike(model pattern.Match) string {
	sameSeries := c.from.Series == c.to.Series && c.from.Owner == c.to.Owner
	if !sameSeries || c.to.Number == "" {
		return outline.Escape(c.to.ID)
	}
	id, _ := model.GroupSpan("id")
	digits, _ := model.GroupSpan("digits")
	prefix := model.Group("id")[:digits.Start-id.Start]
	letter := c.to.ID[len(strings.TrimRightFunc(c.to.ID, unicode.IsLetter)):]
	return prefix + edit.Digits(model.Group("digits"), c.from.Digits, c.to.Digits) + letter
}

// target leads to the record as the model's link does: with "./", or without ".md".
func (c *copyist) target(link pattern.Match) string {
	model := link.Group("target")
	stem := edit.Link(".", stemOf(c.from.Path))
	isSibling := path.Dir(c.from.Path) == path.Dir(c.to.Path) && path.Ext(c.from.Path) == path.Ext(c.to.Path)
	if i := strings.LastIndex(model, stem); isSibling && i >= 0 && !strings.Contains(model, " ") {
		return model[:i] + edit.Link(".", stemOf(c.to.Path)) + model[i+len(stem):]
	}
	target := edit.Link(c.page, c.to.Path)
	if strings.HasPrefix(model, "./") && !strings.HasPrefix(target, "../") {
		return "./" + target
	}
	return target
}

func stemOf(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// renumbered returns a row that opens with a record's new number, if it opened with the old one.
func renumbered(row string, was, now *records.Record) string {
	c := &copyist{from: was, to: now}
	m, ok := c.id(row)
	if !ok || was.ID == now.ID {
		return row
	}
	span, _ := m.GroupSpan("id")
	return splice(row, span, c.idLike(m))
}

// retitled returns a row with a record's new title, if it shows the old one word for word.
func retitled(row string, was, now *records.Record) string {
	old := outline.Escape(was.Title)
	for _, lead := range []string{" ", "[", "|"} { // never within the target of a link
		if old != "" && strings.Contains(row, lead+old) {
			return strings.Replace(row, lead+old, lead+outline.Escape(now.Title), 1)
		}
	}
	return row
}
