// Package enforcedby reads the checks that a record is "Enforced by", and finds
// each in the repository without running it.
package enforcedby

import (
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/policy/vocab"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
)

// The values of a record's Enforcement field.
const (
	Enforced         = "enforced"
	Manual           = "manual"
	DecisionOfRecord = "decision-of-record"
)

// Modes lists the values of the Enforcement field.
var Modes = []string{Enforced, Manual, DecisionOfRecord}

// Mode returns the record's Enforcement, or "" if it is missing or unknown.
// A record with a forbid or a require is enforced, unless it says otherwise.
func Mode(r *records.Record) string {
	for _, f := range r.Fields {
		if f.Key != "enforcement" {
			continue
		}
		if mode := vocab.Match(f.Value.String(), Modes); mode != "" {
			return mode
		}
	}
	if HasConstraint(r) {
		return Enforced
	}
	return ""
}

// HasConstraint reports whether the record has a forbid or a require, to which adrvet itself holds the code.
func HasConstraint(r *records.Record) bool { return constraint.Parse(r).Checks() }

// A Kind is the prefix of a check.
type Kind string

// The kinds of check.
const (
	Prose  Kind = "" // a pointer for people
	GoTest Kind = "gotest"
	Pytest Kind = "pytest"
	Make   Kind = "make"
	Script Kind = "script"
)

// A Check is one entry of "Enforced by".
type Check struct {
	Kind   Kind
	Target string   // what follows the prefix, less a script's arguments; all of the text of Prose
	Args   []string // of a Script; of any other kind, a second name that lacks its prefix
	Pos    token.Position
}

func (c Check) String() string {
	if c.Kind == Prose {
		return c.Target
	}
	return strings.Join(append([]string{string(c.Kind) + ":" + c.Target}, c.Args...), " ")
}

// Split returns the cleaned path of a test or a script, and what follows its first "::".
func (c Check) Split() (file, name string) {
	file, name, _ = strings.Cut(c.Target, "::")
	return path.Clean(file), name
}

// Checks returns what the record is enforced by, from its labels or frontmatter.
// Where it says so more than once, prose in the later places is commentary.
func Checks(r *records.Record) []Check {
	var all []Check
	for _, f := range r.Fields {
		if f.Key != "enforced_by" {
			continue
		}
		checks := readField(r, f)
		firstRunnable := !slices.ContainsFunc(all, Check.runnable) && slices.ContainsFunc(checks, Check.runnable)
		if all == nil || firstRunnable {
			all = checks
			continue
		}
		for _, c := range checks {
			listed := slices.ContainsFunc(all, func(old Check) bool { return old.String() == c.String() })
			if c.runnable() && !listed {
				all = append(all, c)
			}
		}
	}
	return all
}

func (c Check) runnable() bool { return c.Kind != Prose }

func readField(r *records.Record, f records.Field) []Check {
	var checks []Check
	for _, v := range f.Value.Each() {
		text := v.Text
		if v.Is(node.Map) && len(v.Fields) > 0 { // unquoted, "make: lint" is a map
			text = v.Fields[0].Key + ":" + v.Fields[0].Value.String()
		}
		// Only a label's text is as it stands in the file, so that an offset in it is a place.
		pos := func(offset int) token.Position {
			if f.Label {
				return r.File.Pos(v.Pos.Offset + offset)
			}
			return v.Pos
		}
		checks = append(checks, parse(text, pos)...)
	}
	return checks
}
