package records

import (
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// Draft reads a file as a record of the log, without adding it or resolving its edges.
func (l *Log) Draft(f *source.File) *Record {
	r := &Record{Path: f.Path, Log: l}
	r.Name = nameOf(path.Base(f.Path))
	if outline.FormatOf(f.Path) != outline.Unknown {
		r.read(Source{Read: func(string, int64) (*source.File, error) { return f, nil }})
	}
	return r
}

// nameOf reads the name of a file that is known to hold a record.
func nameOf(file string) Name {
	name, ok := naming.ParseFile(file)
	if !ok {
		name, ok = naming.ParsePrefixed(file)
	}
	if !ok {
		name, _ = naming.Unnumbered(file)
	}
	return name
}

// PromptMark opens a prompt that "adrvet new" leaves for the author.
const PromptMark = "TODO(adrvet):"

// A Prompt is a place in a record that has yet to be filled in.
type Prompt struct {
	Pos  token.Position
	Text string // what it asks for
}

// Prompts returns the record's prompts. One in a code fence or backticks is only an example.
func (r *Record) Prompts() []Prompt {
	text := r.File.Text[:r.Body.End]
	at := 0
	if r.Shared {
		at = r.Body.Start
	}
	if !strings.Contains(text[at:], PromptMark) {
		return nil
	}
	var prompts []Prompt
	for line := range strings.Lines(text[at:]) {
		before, asks, found := strings.Cut(line, PromptMark)
		inBackticks := strings.Count(before, "`")%2 == 1
		if found && !r.Outline().InFence(at+len(before)) && !inBackticks {
			asks = strings.TrimSuffix(strings.TrimSpace(asks), "-->")
			prompts = append(prompts, Prompt{Pos: r.File.Pos(at + len(before)), Text: strings.Trim(asks, ` "`)})
		}
		at = source.LineEnd(text, at) + 1
	}
	return prompts
}

// Awaits reports whether a field of a proposed record has a prompt in place of its value.
func (r *Record) Awaits(name string) bool {
	f := r.Field(name)
	if f == nil || r.Status != Proposed {
		return false
	}
	return slices.ContainsFunc(r.Prompts(), func(p Prompt) bool { return p.Pos.Line == f.Pos.Line })
}
