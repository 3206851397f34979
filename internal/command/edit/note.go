package edit

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/adrvet/adrvet/records"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Note appends a dated section with the reason for a change of status, and the
// status that it replaced. A frozen record may be added to only at its end.
func (e *Record) Note(date string, status records.Status, reason string) {
	previous := records.PreviousStatus + string(e.Status)
	if outcome := e.Outcome(); outcome == "" {
		previous = ""
	} else if outcome != records.Accepted {
		previous = records.PreviousStatus + string(outcome) // or a draft that was superseded would pass for accepted
	}
	parts := []string{Heading(e.Path, e.sectionLevel(), fmt.Sprintf("Note (%s): %s", date, status))}
	switch reason = lineEnds.Replace(reason); {
	case isTOML(e.Record):
		// Comments, since a schema may refuse new keys.
		parts = []string{fmt.Sprintf("# Note (%s): %s\n# Reason: %s", date, status, Quote(reason))}
		if previous != "" {
			parts[0] += "\n# " + previous
		}
		previous = ""
	case reason == "":
	case isInert(reason):
		parts = append(parts, "Reason: "+reason)
	default:
		fence := "```"
		for strings.Contains(reason, fence) {
			fence += "`"
		}
		parts = append(parts, "Reason:", fence+"text\n"+reason+"\n"+fence)
	}
	// The status goes last, so that nothing in the reason can pass for it.
	e.appendText(strings.Join(slices.DeleteFunc(append(parts, previous), func(s string) bool { return s == "" }), "\n\n"))
}

// isInert reports whether text can stand in a paragraph without becoming markup.
func isInert(text string) bool {
	return text == strings.TrimSpace(text) && !strings.ContainsAny(text, "<[\\*`") && !strings.Contains(text, directive) &&
		!strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) })
}

var commentEnds = strings.NewReplacer("-->", "--&gt;", "--!>", "--!&gt;", "*/", "*&#47;", directive, "adrvet&#58;")

// Waive appends a waiver of a rule for the whole record.
func (e *Record) Waive(rule, reason string) {
	waiver := directive + "ignore-file " + rule + " " + commentEnds.Replace(strings.Join(strings.Fields(reason), " "))
	switch {
	case isTOML(e.Record):
		e.appendText("# " + waiver)
	case IsMarkdown(e.Path):
		e.appendText("<!-- " + waiver + " -->")
	case strings.EqualFold(path.Ext(e.Path), ".rst"):
		e.appendText(".. " + waiver)
	default:
		e.appendText("// " + waiver)
	}
}

func (e *Record) appendText(text string) {
	e.add(len(strings.TrimRight(e.File.Text[:e.Body.End], "\n")), "\n\n"+text)
}

// IsMarkdown reports whether a file's name says that it is Markdown.
func IsMarkdown(file string) bool {
	return slices.Contains([]string{".md", ".markdown", ".mdx"}, strings.ToLower(path.Ext(file)))
}

// Heading writes a heading in the markup of a file.
func Heading(file string, level int, text string) string {
	switch strings.ToLower(path.Ext(file)) {
	case ".adoc", ".asciidoc":
		return strings.Repeat("=", level) + " " + text
	case ".rst":
		return text + "\n" + strings.Repeat("=-"[min(level, 2)-1:][:1], max(3, utf8.RuneCountInString(text)))
	}
	return strings.Repeat("#", min(level, 6)) + " " + text
}
