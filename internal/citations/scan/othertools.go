package scan

import "strings"

// The comments with which other tools excuse a citation.
const (
	citeIgnore   = "adr-cite-ignore"
	allowRetired = "doclint-allow-retired"
)

// Excused reports whether another tool's comment excuses a rule on a line. Such
// a comment owes adrvet no reason, and is never reported as idle.
func (f *File) Excused(rule string, line int) bool {
	aboutCitations := strings.HasPrefix(rule, "citation-") || rule == "links"
	if aboutCitations && f.citeIgnoreLines()[line] {
		return true
	}
	return rule == "citation-missing" && f.allowRetiredLines()[line]
}

func (f *File) findCiteIgnoreLines() map[int]bool {
	lines := map[int]bool{}
	f.marked(citeIgnore, func(at int) { f.excuse(lines, at) })
	return lines
}

// findAllowRetiredLines must search the whole text, since its comment holds no mark.
func (f *File) findAllowRetiredLines() map[int]bool {
	lines := map[int]bool{}
	Occurrences(f.Text, allowRetired, func(at int) { f.excuse(lines, at) })
	return lines
}

// excuse adds the line of the comment at the offset, and the line that a waiver there would excuse.
func (f *File) excuse(lines map[int]bool, at int) {
	lines[f.Pos(at).Line] = true
	lines[f.waivedLine(at)] = true
}
