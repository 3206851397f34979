package contract

import (
	"fmt"
	"go/token"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/internal/base/giturl"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records/node"
)

// A decoder checks the shape of values. A wrong one becomes a problem and
// reads as empty, so that the rest of the file still counts.
type decoder struct{ *Config }

// An entry is a value with the dotted key that leads to it, for messages.
type entry struct {
	*node.Value
	name Word
	path string
}

// keys maps each key of a map to its reader. A nil reader accepts anything.
type keys map[string]func(entry)

func (d decoder) errorf(pos token.Position, format string, args ...any) {
	message := giturl.Mask(fmt.Sprintf(format, args...)) // an upstream's URL may have been put anywhere
	d.Problems = append(d.Problems, node.Problem{Pos: pos, Message: message})
}

// want reports whether a value has a shape. Any other shape but null is a problem.
func (d decoder) want(e entry, kind node.Kind) bool {
	if e.Kind != kind && e.Kind != node.Null {
		d.errorf(e.Pos, "%s must be %v, not %v", e.path, kind, e.Kind)
	}
	return e.Kind == kind
}

// entries returns the entries of a map whose keys the user chooses.
func (d decoder) entries(e entry) []entry {
	if !d.want(e, node.Map) {
		return nil
	}
	all := make([]entry, len(e.Fields))
	for i, f := range e.Fields {
		all[i] = entry{
			Value: f.Value,
			name:  Word{Text: f.Key, Pos: f.Pos},
			path:  strings.TrimPrefix(e.path+"."+f.Key, FileName+"."),
		}
	}
	return all
}

// object reads a map with fixed keys, and refuses any other.
func (d decoder) object(e entry, known keys) {
	for _, field := range d.entries(e) {
		read, ok := known[field.name.Text]
		if !ok {
			d.errorf(field.name.Pos, "unknown key %q in %s; %s",
				field.name.Text, e.path, suggest.Hint(field.name.Text, slices.Sorted(maps.Keys(known))))
		} else if read != nil {
			read(field)
		}
	}
}

// items returns a list's entries, or a lone value as a list of one.
func items(e entry) []entry {
	var all []entry
	for _, item := range e.Each() {
		all = append(all, entry{Value: item, name: e.name, path: "each entry of " + e.path})
	}
	return all
}

func (d decoder) word(e entry) Word {
	d.want(e, node.Scalar)
	return Word{Text: e.String(), Pos: e.Pos}
}

func (d decoder) words(e entry) Words {
	all := Words{}
	for _, item := range items(e) {
		if w := d.word(item); w.Text != "" {
			all = append(all, w)
		}
	}
	return all
}

func (d decoder) choice(e entry, choices ...string) string {
	text := strings.ToLower(e.String())
	if slices.Contains(choices, text) {
		return text
	}
	if d.want(e, node.Scalar) || e.Kind == node.Null {
		d.errorf(e.Pos, "%s cannot be %q; %s", e.path, e.String(), suggest.Hint(text, choices))
	}
	return ""
}

func (d decoder) boolean(e entry) bool {
	value, ok := e.Bool()
	if !ok {
		d.errorf(e.Pos, "%s must be true or false", e.path)
	}
	return value
}

// numbers reads record numbers: 7, 007 or ADR-7.
func (d decoder) numbers(e entry) []int {
	var all []int
	for _, w := range d.words(e) {
		n, err := strconv.Atoi(strings.TrimPrefix(strings.ToUpper(w.Text), "ADR-"))
		if err != nil || n < 0 {
			d.errorf(w.Pos, "%s holds %q, which is not a record number", e.path, w.Text)
			continue
		}
		all = append(all, n)
	}
	return all
}

func (d decoder) numberRange(e entry) *Range {
	before := len(d.Problems)
	ends := d.numbers(e)
	if len(ends) == 2 && ends[0] <= ends[1] {
		return &Range{First: ends[0], Last: ends[1]}
	}
	if len(d.Problems) == before {
		d.errorf(e.Pos, "%s must be two numbers in order, such as [100, 199]", e.path)
	}
	return nil
}

// local cleans a path, and empties one that leaves the repository.
func (d decoder) local(w Word) Word {
	if w.Text == "" {
		return w
	}
	clean := path.Clean(strings.ReplaceAll(w.Text, `\`, "/"))
	if path.IsAbs(clean) || clean == ".." || strings.HasPrefix(clean, "../") {
		d.errorf(w.Pos, "path %q leaves the folder that the log governs; write it relative to that folder", w.Text)
		clean = ""
	}
	return Word{Text: clean, Pos: w.Pos}
}

func (d decoder) paths(e entry) Words {
	var all Words
	for _, w := range d.words(e) {
		if clean := d.local(w); clean.Text != "" {
			all = append(all, clean)
		}
	}
	return all
}
