package scope

import (
	"path"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/giturl"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/rule/finding"
)

// complete fills in what a rule may leave out of a finding. Its file may be nil.
func complete(f *finding.Finding, text *scan.File) {
	f.Message = clip(f.Message)
	f.Pos.Line = max(f.Pos.Line, 1)
	f.Pos.Column = max(f.Pos.Column, 1)
	if text != nil {
		f.Line = text.Line(f.Pos.Line)
	}
	if path.Base(f.Pos.Filename) == contract.FileName { // an upstream's URL may hold credentials
		f.Line, f.Message = giturl.Mask(f.Line), giturl.Mask(f.Message)
	}
	if !f.End.IsValid() {
		length := valueLength(f.Line, f.Pos.Column-1)
		f.End = f.Pos
		f.End.Offset += length
		f.End.Column += length
	}
}

// clip takes the middle out of a message that quotes too much.
func clip(message string) string {
	const head, tail = 666, 333
	if len(message) <= head+tail+1 {
		return message
	}
	return strings.ToValidUTF8(message[:head], "") + " … " + strings.ToValidUTF8(message[len(message)-tail:], "")
}

// valueLength returns the length of what starts at an offset of a line: a cell
// in a table, an item in brackets, or else the rest of the line.
func valueLength(line string, start int) int {
	if start >= len(line) {
		return 0
	}
	const reach = 200 // a line of minified code has no useful end
	before := line[max(0, start-reach):start]
	value := strings.ToValidUTF8(line[start:min(len(line), start+reach)], "")

	closers := ""
	switch {
	case strings.HasPrefix(line, "|"): // | Use a queue | Accepted |
		closers = "|"
	case strings.LastIndexAny(before, "[{") > strings.LastIndexAny(before, "]}"): // supersedes: [3, 4]
		closers = ",]}"
	}
	if end := strings.IndexAny(value, closers); end > 0 {
		value = value[:end]
	}
	return len(strings.TrimRight(value, " \t"))
}
