package page

import (
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// "Confident (retention):".
var probeName = pattern.New(`(?i)confident[*_ ]*\((?P<name>[^)\n]*)\)`)

// Probes returns an entry for each probe of a summary: the name in its label, or "".
func Probes(summary string) []string {
	var probes []string
	for _, label := range probeLabel.FindAll(summary) {
		written := summary[label.Start:label.End]
		name := ""
		if m, ok := probeName.Find(written); ok {
			name = strings.TrimSpace(m.Group("name"))
		}
		count := 1
		if textIsBelow := strings.Contains(written, "\n"); textIsBelow {
			count = max(1, listedProbes(summary[source.LineBegin(summary, label.End-1):]))
		}
		for range count {
			probes = append(probes, name)
		}
	}
	return probes
}

// listedProbes counts the items of the list that text opens with, as far as the next label.
func listedProbes(text string) int {
	margin := outline.Line{Text: text}.Indent()
	count := 0
	for written := range strings.Lines(text) {
		line := outline.Line{Text: strings.TrimRight(written, " \n")}
		isItem := isBulleted(line) || numberedItem.Matches(strings.TrimSpace(written))
		isLabel := HasProbe(written+"text") || HasInversion(written+"text") // its text may be on the next line
		switch {
		case line.Text == "" || line.Indent() > margin:
		// It continues an item.
		case line.Indent() < margin || !isItem || isLabel:
			return count
		default:
			count++
		}
	}
	return count
}
