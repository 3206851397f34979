package view

import (
	"fmt"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/base/suggest"
)

// Health is the state of a repository's logs, as the chores that are waiting.
type Health struct {
	Records   int     `json:"records"`
	Errors    int     `json:"errors"`
	Warnings  int     `json:"warnings"`
	Baselined int     `json:"baselined"`
	InForce   int     `json:"in_force"`
	Enforced  int     `json:"enforced"` // of those, how many have a constraint that binds or an Enforced by check
	Chores    []Chore `json:"chores"`   // most useful first

	Verbose bool `json:"-"` // write every item, and not only the first few
}

// A Chore is one kind of work, with the commands that do it.
type Chore struct {
	Kind     string   `json:"kind"`
	Title    string   `json:"title"`
	Items    []Item   `json:"items"`
	Advice   string   `json:"advice"`   // what the commands do, or what to do by hand
	Commands []string `json:"commands"` // whole lines for a POSIX shell, in the working directory
}

// An Item is a record, a missing number or a rule that a chore is about.
type Item struct {
	Name  string `json:"name"`
	Path  string `json:"path,omitempty"` // of a record
	Count int    `json:"count"`          // of findings; 0 where there is nothing to count
	Text  string `json:"text"`
}

// Write writes the totals, then each chore.
func (h Health) Write(p *Page) {
	totals := fmt.Sprintf("%s, %s, %s",
		suggest.Count(h.Records, "record"), suggest.Count(h.Errors, "error"), suggest.Count(h.Warnings, "warning"))
	if h.Baselined > 0 {
		totals += fmt.Sprintf(", and %d more in the baseline", h.Baselined)
	}
	p.Linef("%s", totals)
	if len(h.Chores) == 0 {
		p.Linef("There is nothing to do.")
	}
	for _, chore := range h.Chores {
		chore.write(p, h.Verbose)
	}
	if h.InForce > 0 {
		p.gap()
		p.Linef("%s", h.enforcement())
	}
}

func (h Health) enforcement() string {
	text := fmt.Sprintf("%d of %s in force with a constraint or an Enforced by check",
		h.Enforced, suggest.Count(h.InForce, "record"))
	if h.Enforced < h.InForce {
		text += "; adrvet suggest proposes constraints"
	}
	return text
}

func (c Chore) write(p *Page, verbose bool) {
	const few = 3
	shown := c.Items
	if !verbose && len(shown) > few+1 { // "and 1 more" would take as much room as the item
		shown = shown[:few]
	}
	var rows [][]string
	for _, item := range shown {
		row := []string{item.Name}
		if item.Count > 0 {
			row = append(row, fmt.Sprintf("%4d", item.Count))
		}
		rows = append(rows, append(row, Clip(printable.OneLine(item.Text), 90)))
	}
	p.section(c.Title, rows)
	if more := len(c.Items) - len(shown); more > 0 {
		p.Linef("  and %d more, which --verbose lists", more)
	}
	p.Linef("  %s", c.Advice)
	for _, command := range c.Commands {
		p.Linef("    %s", command)
	}
}
