package enforcedby

import (
	"go/token"
	"strings"

	"github.com/google/shlex"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

const kindPrefix = `(?P<kind>gotest|pytest|make|script):`

var (
	// "`make:lint`" or "pytest: tests/a.py", but not "make: sure that it builds"
	firstCheck = pattern.New("^[`*\"[]*" + kindPrefix + `(?:\S| +\S*[./]\S| +\S+$|$)`)

	// The ", and make:v" of "make:lint, and make:vet"
	nextCheck = pattern.New("(?:[\\s,;]|<br ?/?>)+(?:and )?`?" + kindPrefix + `\S`)

	// A name, which may have spaces in brackets: "a.py::test_b[two words]"
	targetWord = pattern.New(`^(?:[^\s\[]|\[[^\]]*\])*`)

	// What follows the name in "lint` runs in CI", "lint](Makefile)" or "lint (in CI)"
	remark = pattern.New("`.*|\\]\\(.*|\\s+(?:[(#—–]|- |<!--).*")

	// What follows a name is commentary, unless it reads as an option or another name.
	extraName = pattern.New(`^[\s,;]*(?:and |& )?` +
		`(?P<name>-\w\S*|Test[A-Z_]\S*|test_\S+|\S*(?:::|\.py\b|\./)\S*)` + // " -race", " and TestB"
		`|^[\s,;]*(?P<word>[\w-]+)$`) // ", vet", which is a name only to make

	// "", "None.", "TBD"
	noCheck = pattern.New(`(?i)^\W*(?:(?:none|n/a|tbd|todo)\W*)?$`)
)

// parse reads one check a line, or several if each has its prefix.
func parse(text string, pos func(offset int) token.Position) []Check {
	var checks []Check
	inItem := false // the line is a list item, or is indented below one
	whole := source.Span{End: len(text)}
	for _, raw := range outline.Parse(outline.Markdown, text, whole).Prose(whole) {
		line, bulleted := outline.Content(raw)
		indented := line.Start > raw.Start
		inItem = bulleted || (inItem && indented)
		if firstCheck.Matches(line.Text) {
			checks = append(checks, parseLine(line, pos)...)
			continue
		}
		continuesLast := !bulleted && len(checks) > 0 && (inItem || checks[len(checks)-1].Kind == Prose)
		if !continuesLast && !noCheck.Matches(line.Text) {
			checks = append(checks, Check{Kind: Prose, Target: line.Text, Pos: pos(line.Start)})
		}
	}
	return checks
}

// parseLine reads the checks of a line that opens with one.
func parseLine(line outline.Line, pos func(offset int) token.Position) []Check {
	var checks []Check
	first, _ := firstCheck.Find(line.Text)
	kind, _ := first.GroupSpan("kind")
	for _, next := range nextCheck.FindAll(line.Text) {
		end := max(kind.Start, next.Start)
		checks = append(checks, parseCheck(line.Text[kind.Start:end], pos(line.Start+kind.Start)))
		kind, _ = next.GroupSpan("kind")
	}
	return append(checks, parseCheck(line.Text[kind.Start:], pos(line.Start+kind.Start)))
}

// parseCheck reads one check, from its prefix on.
func parseCheck(text string, pos token.Position) Check {
	kind, rest, _ := strings.Cut(text, ":")
	rest = strings.TrimLeft(rest, " `")
	rest = remark().ReplaceAllString(rest, "")
	rest = strings.TrimRight(rest, ",; ")
	word := targetWord().FindString(rest)
	c := Check{Kind: Kind(kind), Target: trimPunctuation(word), Pos: pos}
	c.Args = parseArgs(c.Kind, rest[len(word):])
	return c
}

// trimPunctuation drops the end of a sentence from a name, but not the dots of "./...".
func trimPunctuation(name string) string {
	name = strings.TrimRight(name, `,;*"`)
	dotIsPath := name == "." || strings.HasSuffix(name, "..") || strings.HasSuffix(name, "/.")
	if dotIsPath {
		return name
	}
	return strings.TrimSuffix(name, ".")
}

// parseArgs reads [Check.Args] from what follows a check's name.
func parseArgs(kind Kind, text string) []string {
	if kind == Script {
		args, err := shlex.Split(text)
		if err != nil {
			return strings.Fields(text) // a lone quote is only a character
		}
		return args
	}
	switch m, _ := extraName.Find(text); {
	case m.Group("name") != "":
		return []string{m.Group("name")}
	case m.Group("word") != "" && kind == Make:
		return []string{m.Group("word")}
	}
	return nil
}
