package baseline

import (
	"encoding/json"
	"fmt"
	"go/token"
	"strings"

	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// Decode reads a baseline.
func Decode(f *source.File) ([]Entry, *node.Problem) {
	d := &decoder{Decoder: json.NewDecoder(strings.NewReader(f.Text)), file: f}
	if problem := d.readFile(); problem != nil {
		return nil, problem
	}
	return d.entries, nil
}

// A decoder reads token by token, to learn where each entry stands.
type decoder struct {
	*json.Decoder
	file    *source.File
	version json.Number
	entries []Entry
}

func (d *decoder) readFile() *node.Problem {
	if problem := d.each(d.readMember); problem != nil {
		return problem
	}
	if d.version == "" {
		return d.invalid(fmt.Errorf("it has no %q", versionKey))
	}
	return nil
}

// each reads an object or an array, and calls read for each thing in it.
func (d *decoder) each(read func() *node.Problem) *node.Problem {
	if _, err := d.Token(); err != nil {
		return d.invalid(err)
	}
	for d.More() {
		if problem := read(); problem != nil {
			return problem
		}
	}
	if _, err := d.Token(); err != nil {
		return d.invalid(err)
	}
	return nil
}

func (d *decoder) readMember() *node.Problem {
	key, err := d.Token()
	if err != nil {
		return d.invalid(err)
	}
	switch key {
	case versionKey:
		return d.readVersion()
	case "findings":
		return d.each(d.readEntry)
	}
	var ignored json.RawMessage
	if err := d.Decode(&ignored); err != nil {
		return d.invalid(err)
	}
	return nil
}

func (d *decoder) readVersion() *node.Problem {
	if err := d.Decode(&d.version); err != nil {
		return d.invalid(err)
	}
	if d.version != version {
		const format = "this baseline has version %s, and this adrvet reads version %s; upgrade adrvet"
		return &node.Problem{Pos: source.Start(d.file.Path), Message: fmt.Sprintf(format, d.version, version)}
	}
	return nil
}

func (d *decoder) readEntry() *node.Problem {
	entry := Entry{Pos: d.pos()}
	if err := d.Decode(&entry); err != nil {
		return d.invalid(err)
	}
	if entry.Path == "" || entry.Rule == "" || entry.Count < 1 {
		return &node.Problem{Pos: entry.Pos, Message: "a baseline entry needs a path, a rule and a count above 0"}
	}
	d.entries = append(d.entries, entry)
	return nil
}

// pos returns where the next token begins.
func (d *decoder) pos() token.Position {
	rest := strings.TrimLeft(d.file.Text[d.InputOffset():], ", \t\n")
	return d.file.Pos(len(d.file.Text) - len(rest))
}

func (d *decoder) invalid(err error) *node.Problem {
	message := "not a valid baseline: " + err.Error() + "; write one with adrvet check --write-baseline"
	return &node.Problem{Pos: d.pos(), Message: message}
}
