package scan

import (
	"go/token"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/lazy"
	"github.com/adrvet/adrvet/internal/markdown"
	"github.com/adrvet/adrvet/internal/source"
)

// A Waiver is a comment that excuses findings.
type Waiver struct {
	Pos    token.Position
	Rules  []string
	Reason string
	Line   int // the line that it excuses; 0 for the whole file
}

// Covers reports whether the waiver excuses a rule on a line.
func (w Waiver) Covers(rule string, line int) bool {
	return (w.Line == 0 || w.Line == line) && slices.Contains(w.Rules, rule)
}

const directive = "adrvet:ignore"

var (
	waiverText    = lazy.Regexp(`^(-file)?(?:[ \t]+([\w-]+(?:, ?[\w-]+)*):?(.*)|[ \t]*(?:-->|\*/)?$)`)
	commentOpener = lazy.Regexp(`(?:<!--|/\*+|//[/!]?|#+|--|;+|%+|^\s*\*|^\.\.|"""|\[//\]: # \(|^\s*)\s*$`)
	legacyMarks   = map[string][]string{
		"adr-cite-ignore":       {"citation-missing", "citation-stale", "citation-proposed", "citation-section", "citation-enactment", "links"},
		"doclint-allow-retired": {"citation-missing"},
	}
)

// Waivers returns the file's waivers. One that is quoted or fenced is only an example.
func (f *File) Waivers() []Waiver { return f.waivers() }

func (f *File) readWaivers() []Waiver {
	var waivers []Waiver
	f.marked(directive, func(at int) {
		const longest = 1000
		rest := f.Text[at+len(directive) : min(len(f.Text), at+longest)]
		m := waiverText().FindStringSubmatch(rest[:source.LineEnd(rest, 0)])
		if m == nil || !f.isDirective(at) {
			return
		}
		reason, _, _ := strings.Cut(m[3], "-->")
		reason, _, _ = strings.Cut(reason, "*/")
		w := Waiver{Pos: f.Pos(at), Rules: strings.Fields(strings.NewReplacer(",", " ", "_", "-").Replace(m[2])), Reason: strings.Trim(reason, " \t-—:")}
		if m[1] == "" {
			w.Line = f.waivedLine(at)
		}
		waivers = append(waivers, w)
	})
	return waivers
}

// Excused reports whether another tool's mark excuses a rule on a line. Such a
// mark owes adrvet no reason, and is never reported as idle.
func (f *File) Excused(rule string, line int) bool {
	start := f.LineStart(line - 1)
	text := f.Text[start:source.LineEnd(f.Text, f.LineStart(line))]
	for mark, rules := range legacyMarks {
		if slices.Contains(rules, rule) {
			if i := strings.LastIndex(text, mark); i >= 0 && (f.Pos(start+i).Line == line || f.waivedLine(start+i) == line) {
				return true
			}
		}
	}
	return false
}

func (f *File) isDirective(at int) bool {
	before := f.Before(at, 200)
	if strings.Count(before, "`")%2 == 1 {
		return false
	}
	if !f.Prose {
		_, quoted := f.StringAt(at)
		return f.InComment(at) || !quoted && strings.TrimSpace(before) != "" && commentOpener().MatchString(before)
	}
	if strings.HasPrefix(before, "    ") && !strings.Contains(before, "<!--") || f.fences().Has(at) {
		return false
	}
	front, _ := markdown.Frontmatter(f.Text)
	return strings.TrimSpace(before) != "" && commentOpener().MatchString(before) || at < front.End && strings.Contains(before, "#") ||
		strings.LastIndex(f.Text[:at], "<!--") > strings.LastIndex(f.Text[:at], "-->")
}

// waivedLine returns the waiver's own line or, if it stands alone, the next that holds anything else.
func (f *File) waivedLine(at int) int {
	alone := func(before string) bool { return strings.Trim(before, " \t<!-/*#;%{.\"[]:(") == "" }
	if !alone(f.Before(at, 200)) {
		return f.Pos(at).Line
	}
	const reach = 20
	for next, n := source.LineEnd(f.Text, at)+1, 0; next < len(f.Text) && n < reach; next, n = source.LineEnd(f.Text, next)+1, n+1 {
		before, _, _ := strings.Cut(f.Text[next:source.LineEnd(f.Text, next)], directive)
		if !alone(before) || strings.HasPrefix(before, "---") {
			return f.Pos(next).Line
		}
	}
	return f.Pos(at).Line
}
