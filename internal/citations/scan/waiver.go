package scan

import (
	"go/token"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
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

	longestWaiver = 1000 // from the directive on
	longestLeadIn = 200  // on the directive's line, before it
)

// Waivers returns the file's waivers. One that is quoted or fenced is only an example.
func (f *File) Waivers() []Waiver { return f.waivers() }

func (f *File) readWaivers() []Waiver {
	var waivers []Waiver
	f.marked(directive, func(at int) {
		if w, ok := f.waiverAt(at); ok {
			waivers = append(waivers, w)
		}
	})
	return waivers
}

// What follows the directive on its line.
var waiverArguments = lazy.Regexp(`^(?P<wholeFile>-file)?(?:` +
	`[ \t]+(?P<rules>[\w-]+(?:, ?[\w-]+)*):?(?P<reason>.*)` + // " links, index: kept for the audit"
	`|[ \t]*(?:-->|\*/)?$` + // nothing, which a rule reports
	`)`)

func (f *File) waiverAt(at int) (Waiver, bool) {
	line, _, _ := strings.Cut(f.After(at, longestWaiver), "\n")
	arguments, ok := find(waiverArguments(), strings.TrimPrefix(line, directive))
	if !ok || !f.isDirective(at) {
		return Waiver{}, false
	}
	w := Waiver{
		Pos:    f.Pos(at),
		Rules:  splitRules(arguments.group("rules")),
		Reason: trimReason(arguments.group("reason")),
	}
	if arguments.group("wholeFile") == "" {
		w.Line = f.waivedLine(at)
	}
	return w, true
}

// splitRules accepts an analyzer's name, such as citation_missing, for its rule's id.
func splitRules(list string) []string {
	list = strings.ReplaceAll(list, "_", "-")
	return strings.Fields(strings.ReplaceAll(list, ",", " "))
}

// trimReason drops the comment's closer, and the dash that may introduce the reason.
func trimReason(reason string) string {
	for _, closer := range []string{"-->", "*/", "*)"} {
		reason, _, _ = strings.Cut(reason, closer)
	}
	return strings.Trim(reason, " \t-—:")
}

// isDirective reports whether the directive at the offset is meant, and not only shown.
func (f *File) isDirective(at int) bool {
	before := f.Before(at, longestLeadIn)
	inBackticks := strings.Count(before, "`")%2 == 1
	switch {
	case inBackticks:
		return false
	case f.Prose:
		return f.isDirectiveInProse(at, before)
	case f.InComment(at):
		return true
	}
	// The lexer does not know every language's comments.
	_, quoted := f.StringAt(at)
	return !quoted && endsInCommentOpener(before)
}

func (f *File) isDirectiveInProse(at int, before string) bool {
	inIndentedCode := strings.HasPrefix(before, "    ") && !strings.Contains(before, "<!--")
	if inIndentedCode || f.InFence(at) {
		return false
	}
	if endsInCommentOpener(before) || f.inHTMLComment(at) {
		return true
	}
	return strings.Contains(before, "#") && at < f.Outline().Start // a YAML comment
}

func (f *File) inHTMLComment(at int) bool {
	const longestComment = 4096
	above := f.Text[max(0, at-longestComment):at]
	return strings.LastIndex(above, "<!--") > strings.LastIndex(above, "-->")
}

var commentOpener = lazy.Regexp(`(?:` + strings.Join([]string{
	`<!--|/\*+|//[/!]?|#+|--|;+|%+|\(\*|"""`, // anywhere in a line
	`^\s*(?:[*'!]|::|(?i:rem))`,              // first in a line: a block comment, Basic, Fortran, batch files
	`^\.\.`,                                  // reStructuredText
	`\[//\]: # \(`,                           // Markdown
}, "|") + `)\s*$`)

func endsInCommentOpener(before string) bool {
	return strings.TrimSpace(before) != "" && commentOpener().MatchString(before)
}

// waivedLine returns the line that the waiver at the offset excuses. That is
// its own line or, if it stands alone there, the next that holds anything else.
func (f *File) waivedLine(at int) int {
	ownLine := f.Pos(at).Line
	if !onlyOpensComment(f.Before(at, longestLeadIn)) {
		return ownLine
	}
	const reach = 20 // lines
	end := source.LineEnd(f.Text, at)
	for range reach {
		start := end + 1
		if start >= len(f.Text) {
			break
		}
		end = source.LineEnd(f.Text, start)
		content, _, _ := strings.Cut(f.Text[start:end], directive) // waivers may be stacked
		isDivider := strings.HasPrefix(content, "---")
		if isDivider || !onlyOpensComment(content) {
			return f.Pos(start).Line
		}
	}
	return ownLine
}

// onlyOpensComment reports whether text is blank but for a comment's punctuation.
func onlyOpensComment(text string) bool {
	rest := strings.Trim(text, " \t<!-/*#;%{.\"'[]:(")
	return rest == "" || strings.EqualFold(rest, "rem")
}
