package baseline

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/token"
	"strings"

	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// Decode reads a baseline.
func Decode(f *source.File) ([]Entry, *node.Problem) {
	d := &decoder{Decoder: json.NewDecoder(strings.NewReader(f.Text)), file: f}
	err := d.each(d.readMember)
	if err == nil && d.version == "" {
		err = fmt.Errorf("it has no %q", versionKey)
	}
	if refused, ok := errors.AsType[*refusal](err); ok {
		return nil, (*node.Problem)(refused)
	}
	if err != nil {
		message := "not a valid baseline: " + err.Error() + "; write one with adrvet check --write-baseline"
		return nil, &node.Problem{Pos: d.pos(), Message: message}
	}
	return d.entries, nil
}

// A refusal is a fault in a baseline that is valid JSON.
type refusal node.Problem

func (r *refusal) Error() string { return r.Message }

// A decoder reads token by token, to learn where each entry stands.
type decoder struct {
	*json.Decoder
	file    *source.File
	version json.Number
	entries []Entry
}

// each reads an object or an array, and calls read for each thing in it.
func (d *decoder) each(read func() error) error {
	_, err := d.Token()
	for err == nil && d.More() {
		err = read()
	}
	if err == nil {
		_, err = d.Token()
	}
	return err
}

func (d *decoder) readMember() error {
	switch key, err := d.Token(); {
	case err != nil:
		return err
	case key == versionKey:
		return d.readVersion()
	case key == "findings":
		return d.each(d.readEntry)
	}
	return d.Decode(new(json.RawMessage))
}

func (d *decoder) readVersion() error {
	err := d.Decode(&d.version)
	if err == nil && d.version != version {
		const format = "this baseline has version %s, and this adrvet reads version %s; upgrade adrvet"
		return &refusal{Pos: source.Start(d.file.Path), Message: fmt.Sprintf(format, d.version, version)}
	}
	return err
}

func (d *decoder) readEntry() error {
	entry := Entry{Pos: d.pos()}
	if err := d.Decode(&entry); err != nil {
		return err
	}
	if entry.Path == "" || entry.Rule == "" || entry.Count < 1 {
		return &refusal{Pos: entry.Pos, Message: "a baseline entry needs a path, a rule and a count above 0"}
	}
	d.entries = append(d.entries, entry)
	return nil
}

// pos returns where the next token begins.
func (d *decoder) pos() token.Position {
	rest := strings.TrimLeft(d.file.Text[d.InputOffset():], ", \t\n")
	return d.file.Pos(len(d.file.Text) - len(rest))
}
