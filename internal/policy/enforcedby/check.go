// Package enforcedby reads the checks that a record is "Enforced by", and finds
// each in the repository without running it.
package enforcedby

import (
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/google/shlex"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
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
func Mode(r *records.Record) string {
	for _, f := range r.Fields {
		if f.Key == "enforcement" && vocab.Match(f.Value.String(), Modes) != "" {
			return vocab.Match(f.Value.String(), Modes)
		}
	}
	return ""
}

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
		checks := read(r, f)
		if !slices.ContainsFunc(all, Check.typed) && (all == nil || slices.ContainsFunc(checks, Check.typed)) {
			all = checks
			continue
		}
		for _, c := range checks {
			if c.typed() && !slices.ContainsFunc(all, func(old Check) bool { return old.String() == c.String() }) {
				all = append(all, c)
			}
		}
	}
	return all
}

func (c Check) typed() bool { return c.Kind != Prose }

func read(r *records.Record, f records.Field) (checks []Check) {
	for _, v := range f.Value.Each() {
		text := v.Text
		if v.Is(node.Map) && len(v.Fields) > 0 { // unquoted, "make: lint" is a map
			text = v.Fields[0].Key + ":" + v.Fields[0].Value.String()
		}
		checks = append(checks, parse(text, func(offset int) token.Position {
			if f.Label {
				return r.File.Pos(v.Pos.Offset + offset)
			}
			return v.Pos
		})...)
	}
	return checks
}

const prefixes = `(gotest|pytest|make|script):`

var (
	opening   = lazy.Regexp("^[`*\"[]*" + prefixes + `(?:\S| +\S*[./]\S| +\S+$|$)`)
	following = lazy.Regexp("(?:[\\s,;]|<br ?/?>)+(?:and )?`?" + prefixes + `\S`)
	oneWord   = lazy.Regexp(`^(?:[^\s\[]|\[[^\]]*\])*`)
	remark    = lazy.Regexp("`.*|\\]\\(.*|\\s+(?:[(#—–]|- |<!--).*")
	// What follows a name is commentary, unless it reads as an option or another name.
	another = lazy.Regexp(`^[\s,;]*(?:and |& )?(-\w\S*|Test[A-Z_]\S*|test_\S+|\S*(?:::|\.py\b|\./)\S*)|^[\s,;]*([\w-]+)$`)
	nothing = lazy.Regexp(`(?i)^\W*(?:(?:none|n/a|tbd|todo)\W*)?$`)
)

// parse reads one check a line, or several if each has its prefix.
func parse(text string, pos func(offset int) token.Position) []Check {
	var checks []Check
	inItem := false
	for _, raw := range markdown.Prose(text, 0) {
		line, bulleted := markdown.Content(raw)
		inItem = bulleted || inItem && line.Start > raw.Start
		if !opening().MatchString(line.Text) {
			wrapped := !bulleted && len(checks) > 0 && (inItem || checks[len(checks)-1].Kind == Prose)
			if !wrapped && !nothing().MatchString(line.Text) {
				checks = append(checks, Check{Target: line.Text, Pos: pos(line.Start)})
			}
			continue
		}
		start := opening().FindStringSubmatchIndex(line.Text)[2]
		for _, next := range append(following().FindAllStringSubmatchIndex(line.Text, -1), []int{len(line.Text), 0, 0}) {
			checks, start = append(checks, parseOne(line.Text[start:max(start, next[0])], pos(line.Start+start))), next[2]
		}
	}
	return checks
}

func parseOne(text string, pos token.Position) Check {
	prefix, rest, _ := strings.Cut(text, ":")
	rest = strings.TrimRight(remark().ReplaceAllString(strings.TrimLeft(rest, " `"), ""), ",; ")
	word := oneWord().FindString(rest)
	c := Check{Kind: Kind(prefix), Target: strings.TrimRight(word, `,;*"`), Pos: pos}
	if !strings.HasSuffix(c.Target, "..") && !strings.HasSuffix(c.Target, "/.") && c.Target != "." {
		c.Target = strings.TrimSuffix(c.Target, ".") // the end of a sentence
	}
	if c.Kind == Script {
		var err error
		if c.Args, err = shlex.Split(rest[len(word):]); err != nil {
			c.Args = strings.Fields(rest[len(word):]) // a lone quote is only a character
		}
	} else if m := another().FindStringSubmatch(rest[len(word):]); m != nil && (m[1] != "" || c.Kind == Make) {
		c.Args = []string{m[1] + m[2]}
	}
	return c
}
