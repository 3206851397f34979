package view

import "fmt"

// A Constraint is one line of a record's adrvet blocks, and whether the code keeps it.
type Constraint struct {
	Line       int         `json:"line"`
	Text       string      `json:"text"`
	Reason     string      `json:"reason,omitempty"`
	Binds      bool        `json:"binds"`
	Verdict    string      `json:"verdict,omitempty"` // kept, broken or not checked; none for governs and lift
	Violations []Violation `json:"violations"`        // whether or not they are waived
	Notes      []string    `json:"notes"`             // why it was not checked, or not fully
}

// A Violation is a place that breaks a constraint.
type Violation struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}

// constraintRows gives each line its verdict, and puts what explains that below it.
func (p *Page) constraintRows(list []Constraint) (rows [][]string) {
	const mostViolations = 10
	for _, c := range list {
		text := c.Text
		if c.Reason != "" {
			text += "  # " + c.Reason
		}
		lines := []string{text}
		for i, v := range c.Violations {
			if i == mostViolations {
				lines = append(lines, fmt.Sprintf("  and %d more, which --format json lists", len(c.Violations)-i))
				break
			}
			lines = append(lines, fmt.Sprintf("  %s:%d: %s", p.path(v.Path), v.Line, v.Message))
		}
		for _, note := range c.Notes {
			lines = append(lines, "  "+OneLine(note))
		}
		rows = append(rows, labelledRows(c.Verdict, lines)...)
	}
	return rows
}
