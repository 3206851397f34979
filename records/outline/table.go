package outline

import (
	"strings"
)

// paragraph returns some lines of text as a paragraph, and any tables among them as blocks of their own.
// Rows need no header, though a renderer wants one: a blank line often parts them from it.
func paragraph(lines []Line) []*Block {
	var blocks []*Block
	for len(lines) > 0 {
		length := 0
		for length < len(lines) && !opensTable(lines[length:]) {
			length++
		}
		if length > 0 {
			blocks = append(blocks, leaf(Paragraph, lines[:length]))
		} else {
			length = countUntil(lines, func(line Line) bool { return !strings.Contains(line.Text, "|") })
			blocks = append(blocks, table(lines[:length]))
		}
		lines = lines[length:]
	}
	return blocks
}

func opensTable(lines []Line) bool { return opensWithAny(lines[0].Text, "|") || opensWithHeader(lines) }

func opensWithHeader(lines []Line) bool {
	return len(lines) > 1 && isDivider(lines[1].Text) && strings.Contains(lines[0].Text, "|")
}

// isDivider reports whether a line is like "|---|:-:|".
func isDivider(text string) bool {
	return strings.Trim(text, "-:| \t") == "" && strings.Contains(text, "|") && strings.Contains(text, "-")
}

func table(lines []Line) *Block {
	t := &Block{Kind: Table, Span: spanOf(lines)}
	for len(lines) > 0 {
		row := leaf(Row, lines[:1])
		row.Header = opensWithHeader(lines)
		if row.Header {
			lines = lines[1:]
			row.End = lines[0].End()
		}
		t.Children = append(t.Children, row)
		lines = lines[1:]
	}
	return t
}

// Cells returns the cells of a row.
func (b *Block) Cells() []Line { return Cells(b.Lines[0]) }

// Cells splits the line of a table's row.
func Cells(line Line) []Line {
	var cells []Line
	start := 0
	for i := 0; i <= len(line.Text); i++ {
		atEnd := i == len(line.Text)
		if !atEnd && !isCellBar(line.Text, i) {
			continue
		}
		cell := Line{Start: line.Start + start, Text: line.Text[start:i]}.Trimmed()
		betweenBars := start > 0 && !atEnd
		if cell.Text != "" || betweenBars {
			cells = append(cells, cell)
		}
		start = i + 1
	}
	return cells
}

// isCellBar reports whether row[i] is a "|" with no backslash before it.
func isCellBar(row string, i int) bool { return row[i] == '|' && !strings.HasSuffix(row[:i], `\`) }
