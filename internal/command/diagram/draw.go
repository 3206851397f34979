package diagram

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/records"
)

// Each label also gives the status in words, so colour is never the only sign.
var colours = map[string]struct{ fill, stroke string }{
	"accepted":   {"#d3f2d9", "#1a7f37"},
	"proposed":   {"#fff3c4", "#9a6700"},
	"superseded": {"#e4e7eb", "#6e7781"},
	"archived":   {"#dbe7f6", "#57708f"},
	"deprecated": {"#ffe2c7", "#bc4c00"},
	"rejected":   {"#ffd8d6", "#cf222e"},
	"abandoned":  {"#ecdcf7", "#8250df"},
	"unknown":    {"#ffffff", "#6e7781"},
	"missing":    {"#ffffff", "#cf222e"},
}

func (n Node) class() string {
	if n.Missing {
		return "missing"
	}
	return cmp.Or(string(n.Standing), "unknown")
}

// label returns a node's id and status, then its title in lines of about some width.
func (n Node) label(width int) []string {
	title := printable.Text(view.Clip(printable.OneLine(n.Title), 160))
	heading := printable.Text(n.ID) + " (" + n.class() + ")"
	return append([]string{heading}, wrap(title, width)...)
}

// wrap breaks text between words, into lines of at most some bytes. A longer word stays whole.
func wrap(text string, width int) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		last := len(lines) - 1
		if last >= 0 && len(lines[last])+len(word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

func (e Edge) label() string {
	text := strings.ReplaceAll(e.Field, "_", " ")
	if e.Section != "" {
		text += " §" + e.Section
	} else if e.Partial {
		text += " in part"
	}
	return printable.Text(view.Clip(printable.OneLine(text), 48))
}

// replaces reports whether the edge takes anything out of force.
func (e Edge) replaces() bool { return e.Field == records.Supersedes || e.Field == records.Amends }

// A language is how one format spells the parts of a graph.
type language struct {
	header   string
	openLog  func(name, title string) string
	closeLog string
	node     func(name string, n Node) string
	edge     func(from, to string, e Edge) string
}

// draw names the nodes itself, so that text from a record is only ever a label.
func (g Graph) draw(l language) string {
	names := map[string]string{} // by key
	byLog := map[string][]Node{}
	for i, n := range g.Nodes {
		names[n.Key] = fmt.Sprint("r", i+1)
		byLog[n.Log] = append(byLog[n.Log], n)
	}
	severalLogs := len(byLog) > 1
	lines := []string{l.header}
	for i, log := range slices.Sorted(maps.Keys(byLog)) {
		if severalLogs {
			lines = append(lines, l.openLog(fmt.Sprint("cluster", i+1), printable.Text(log)))
		}
		for _, n := range byLog[log] {
			lines = append(lines, l.node(names[n.Key], n))
		}
		if severalLogs {
			lines = append(lines, l.closeLog)
		}
	}
	for _, e := range g.Edges {
		lines = append(lines, l.edge(names[e.From], names[e.To], e))
	}
	return strings.Join(lines, "\n  ") + "\n"
}
