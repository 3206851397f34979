package scan

import (
	"go/token"
	"slices"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/records/source"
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

const (
	directive = "adrvet:ignore"

	// The marks of other tools.
	citeIgnore   = "adr-cite-ignore"
	allowRetired = "doclint-allow-retired"
)

var (
	waiverText    = lazy.Regexp(`^(-file)?(?:[ \t]+([\w-]+(?:, ?[\w-]+)*):?(.*)|[ \t]*(?:-->|\*/)?$)`)
	commentOpener = lazy.Regexp(`(?:<!--|/\*+|//[/!]?|#+|--|;+|%+|\(\*|^\s*(?:[*'!]|::|(?i:rem))|^\.\.|"""|\[//\]: # \(|^\s*)\s*$`)
)

// Waivers returns the file's waivers. One that is quoted or fenced is only an example.
func (f *File) Waivers() []Waiver { return f.waivers() }

func (f *File) readWaivers() []Waiver {
	var waivers []Waiver
	front := sync.OnceValue(func() markdown.Front {
		front, _ := markdown.Frontmatter(f.Text)
		return front
	})
	f.marked(directive, func(at int) {
		const longest = 1000
		rest := f.Text[at+len(directive) : min(len(f.Text), at+longest)]
		m := waiverText().FindStringSubmatch(rest[:source.LineEnd(rest, 0)])
		if m == nil || !f.isDirective(at, front) {
			return
		}
		reason, _, _ := strings.Cut(m[3], "-->")
		reason, _, _ = strings.Cut(reason, "*/")
		reason, _, _ = strings.Cut(reason, "*)")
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
	return (strings.HasPrefix(rule, "citation-") || rule == "links") && f.ignored()[line] || rule == "citation-missing" && f.allowed()[line]
}

// linesExcused returns the lines that a mark excuses, given the way to find it.
func (f *File) linesExcused(mark string, find func(string, func(int))) func() map[int]bool {
	return sync.OnceValue(func() map[int]bool {
		lines := map[int]bool{}
		find(mark, func(at int) { lines[f.Pos(at).Line], lines[f.waivedLine(at)] = true, true })
		return lines
	})
}

// anywhere is [File.marked] for text that holds no mark, and is far slower.
func (f *File) anywhere(text string, visit func(offset int)) { Occurrences(f.Text, text, visit) }

func (f *File) isDirective(at int, front func() markdown.Front) bool {
	before := f.Before(at, 200)
	if strings.Count(before, "`")%2 == 1 {
		return false
	}
	afterOpener := strings.TrimSpace(before) != "" && commentOpener().MatchString(before)
	if !f.Prose {
		_, quoted := f.StringAt(at)
		return f.InComment(at) || !quoted && afterOpener
	}
	if strings.HasPrefix(before, "    ") && !strings.Contains(before, "<!--") || f.fences().Has(at) {
		return false
	}
	const longestComment = 4096
	above := f.Text[max(0, at-longestComment):at]
	return afterOpener || strings.LastIndex(above, "<!--") > strings.LastIndex(above, "-->") || strings.Contains(before, "#") && at < front().End
}

// waivedLine returns the waiver's own line or, if it stands alone, the next that holds anything else.
func (f *File) waivedLine(at int) int {
	alone := func(before string) bool {
		rest := strings.Trim(before, " \t<!-/*#;%{.\"'[]:(")
		return rest == "" || strings.EqualFold(rest, "rem")
	}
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
