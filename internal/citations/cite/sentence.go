package cite

// This file finds the sentence around a citation.

import (
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records/source"
)

// A sentence is the words on either side of a citation.
type sentence struct{ before, after words }

func (s sentence) has(l list) bool { return s.before.has(l) || s.after.has(l) }

// These match the rest of a list of ids, once it is folded.
var (
	idsBefore = lazy.Regexp(`(?:adr \d+ (?:, )?(?:and |or |to )?)+$`)
	idsAfter  = lazy.Regexp(`^(?: (?:, )?(?:and |or |to |through )?(?:adr )?\d+)+`)
)

// aroundList leaves out the other ids of a list, since "a future ADR-7 or ADR-8" speaks of both.
func (s sentence) aroundList() sentence {
	if strings.Contains(string(s.before), "adr ") {
		s.before = words(idsBefore().ReplaceAllString(string(s.before), ""))
	}
	s.after = s.after[len(idsAfter().FindString(string(s.after))):]
	return s
}

// sentenceEnds part one sentence from the next.
var sentenceEnds = []string{". ", "! ", "? ", "; ", "。"}

// sentenceAround returns the sentence that holds a span, as far as the lines next to it.
func (f *File) sentenceAround(s source.Span) sentence {
	const reach = 240
	from := max(0, s.Start-reach)
	above, before := cutLastLine(f.Text[from:s.Start])
	after, below, _ := strings.Cut(f.After(s.End, reach), "\n")

	_, previous := cutLastLine(above)
	next, _, _ := strings.Cut(below, "\n")
	line := f.Text[s.Start-len(before) : s.End]
	if f.runsOn(previous, line) {
		before = previous + " " + before[len(margin(before)):]
	}
	if f.runsOn(line, next) {
		after += " " + next[len(margin(next)):]
	}

	before = strings.ReplaceAll(withoutTargets(before), "e.g. ", "e.g ")
	after = withoutTargets(after)
	for _, end := range sentenceEnds {
		if strings.Contains(before, end) {
			before = before[strings.LastIndex(before, end)+len(end):]
		}
		after, _, _ = strings.Cut(after, end)
	}
	return sentence{before: fold(before), after: fold(after)}
}

func cutLastLine(text string) (above, last string) {
	i := strings.LastIndexByte(text, '\n')
	return text[:max(0, i)], text[i+1:]
}

// margin returns the indent and the marks that open a line, as in "  // ".
func margin(line string) string {
	return line[:len(line)-len(strings.TrimLeft(line, " \t/#*->|;"))]
}

// runsOn reports whether a sentence may go on from one line to the next: both
// are of one comment, or the second opens no item, row or heading.
func (f *File) runsOn(line, next string) bool {
	if !strings.ContainsFunc(line, unicode.IsLetter) {
		return false
	}
	marks := strings.TrimSpace(margin(line))
	nextMarks := strings.TrimSpace(margin(next))
	if f.Prose {
		standsAlone := strings.ContainsAny(marks, "#|")
		return !standsAlone && (nextMarks == "" || nextMarks == ">")
	}
	return marks == nextMarks && marks != "" && marks != "-"
}

// withoutTargets leaves only the text of each link, since a record's file name holds any words.
func withoutTargets(text string) string {
	for {
		before, rest, ok := strings.Cut(text, "](")
		if !ok {
			return text
		}
		_, after, _ := strings.Cut(rest, ")")
		text = before + after
	}
}
