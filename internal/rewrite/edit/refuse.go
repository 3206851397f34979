package edit

// This file refuses the changes of status that would leave a record saying two things.

import (
	"cmp"
	"fmt"
	"go/token"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/records"
)

func (e *Record) refuse(pos token.Position, why string) {
	e.err = cmp.Or(e.err, fmt.Errorf("%s: %s; change it by hand", pos, why))
}

// checkTitle refuses if only the title gives the status, as in "Draft: Use X".
func (e *Record) checkTitle(status records.Status) {
	if len(e.Declared) == 0 && e.Status != status && !e.Typed() {
		if _, _, ok := lexicon.InTitle(e.Heading.Text); ok {
			e.refuse(e.Heading.Pos, "the status is in the title")
		}
	}
}

// An image, or an HTML tag with attributes.
var badgeMarkup = lazy.Regexp(`!\[[^\]]*\](?:\([^)]*\))?|image::?\S+\[[^\]]*\]|<\w+\s[^>]*>`)

// checkPlace refuses to replace a status word that a badge shows or repeats, since
// its picture or colour would stay, and to put a link or a colon into fenced YAML.
func (e *Record) checkPlace(f *records.Field, word string) {
	if _, namesSuccessor := lexicon.EnclosingPhrase(f.Value.Text); namesSuccessor {
		e.refuse(f.Pos, "the status is part of a sentence that names the successor")
	}
	old, start, end := e.Log.ReadStatus(f.Value.Text)
	if !f.Label || old == "" {
		return
	}
	oldWord := strings.ToLower(f.Value.Text[start:end])
	line := e.File.Line(e.File.Pos(f.Value.Pos.Offset + start).Line)
	for _, markup := range badgeMarkup().FindAllString(line, -1) {
		if strings.Contains(strings.ToLower(markup), oldWord) {
			e.refuse(f.Pos, "the status is a badge")
		}
	}
	if e.isFenced(f) && strings.ContainsAny(word, `:#"'`) {
		e.refuse(f.Pos, "the status is in a code block")
	}
}

func (e *Record) isFenced(f *records.Field) bool {
	return f.Label && e.Outline().InFence(f.Pos.Offset)
}

// isLabelToCopy reports whether another label can stand below a field, in its markup.
func (e *Record) isLabelToCopy(f *records.Field) bool {
	isBadge := badgeMarkup().MatchString(e.File.Line(f.Pos.Line))
	return f.Label && !isBadge && !e.isFenced(f)
}
