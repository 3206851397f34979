package view

import (
	"fmt"

	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/records"
)

// A Place is where a citation stands.
type Place struct {
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Text   string `json:"text"` // the id that it gives
}

func placeOf(c cite.Citation) Place {
	pos := c.Pos()
	return Place{Path: pos.Filename, Line: pos.Line, Column: pos.Column, Text: c.Text}
}

// placesByRecord returns where the files cite each record.
func placesByRecord(files []*cite.File) map[*records.Record][]Place {
	places := map[*records.Record][]Place{}
	for _, f := range files {
		for _, c := range f.Citations {
			for _, r := range c.Records {
				places[r] = append(places[r], placeOf(c))
			}
		}
	}
	return places
}

// placesByFile folds the citations in each file to one line: "api/auth.go:2, 40".
func (p *Page) placesByFile(all []Place) (lines []string) {
	for i, place := range all {
		if i == 0 || all[i-1].Path != place.Path {
			lines = append(lines, fmt.Sprintf("%s:%d", p.path(place.Path), place.Line))
		} else if all[i-1].Line != place.Line {
			lines[len(lines)-1] += fmt.Sprintf(", %d", place.Line)
		}
	}
	return lines
}
