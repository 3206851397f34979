package edit

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Note appends a dated section with the reason for a change of status, and the
// status that it replaced. A frozen record may be added to only at its end.
func (e *Record) Note(date string, status records.Status, reason string) {
	// The status goes last, so that nothing in the reason can pass for it.
	e.appendSection(fmt.Sprintf("Note (%s): %s", date, status), reason, e.previousStatus())
}

// appendSection appends a title, a reason that may hold any text, and a closing line. The last two may be empty.
func (e *Record) appendSection(title, reason, closing string) {
	reason = lineEnds.Replace(reason)

	if e.format() == outline.TOML {
		// Comments, since a schema may refuse new keys.
		comments := "# " + title
		if reason != "" {
			comments += "\n# Reason: " + Quote(reason)
		}
		if closing != "" {
			comments += "\n# " + closing
		}
		e.appendText(comments)
		return
	}

	paragraphs := []string{e.sectionHeading(title)}
	switch {
	case reason == "":
	case isPlainProse(reason):
		paragraphs = append(paragraphs, "Reason: "+reason)
	case e.format() == outline.RST: // it has no fences
		paragraphs = append(paragraphs, "Reason::", "    "+Quote(reason))
	default:
		paragraphs = append(paragraphs, "Reason:", codeBlock(reason))
	}
	if closing != "" {
		paragraphs = append(paragraphs, closing)
	}
	e.appendText(strings.Join(paragraphs, "\n\n"))
}

// previousStatus returns the line that keeps the status before a change, or "" if there was none.
func (e *Record) previousStatus() string {
	switch outcome := e.Outcome(); outcome {
	case "":
		return ""
	case records.Accepted:
		return records.PreviousStatus + string(e.Status)
	default:
		// Not its status, or a draft that was superseded would pass for one that was accepted.
		return records.PreviousStatus + string(outcome)
	}
}

// isPlainProse reports whether text can stand in a paragraph without becoming markup.
func isPlainProse(text string) bool {
	isPadded := text != strings.TrimSpace(text)
	hasMarkup := strings.ContainsAny(text, "<[\\*`") || strings.Contains(text, directive)
	hasControl := strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) })
	return !isPadded && !hasMarkup && !hasControl
}

// codeBlock puts text between fences that are longer than any inside it.
func codeBlock(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + "text\n" + text + "\n" + fence
}

// commentEscapes keeps a reason from closing its comment, or opening another waiver.
var commentEscapes = strings.NewReplacer("-->", "--&gt;", "--!>", "--!&gt;", "*/", "*&#47;", directive, "adrvet&#58;")

// Waive appends a waiver of a rule for the whole record.
func (e *Record) Waive(rule, reason string) {
	oneLine := printable.OneLine(reason)
	waiver := directive + "ignore-file " + rule + " " + commentEscapes.Replace(oneLine)
	switch e.format() {
	case outline.TOML:
		e.appendText("# " + waiver)
	case outline.Markdown:
		e.appendText("<!-- " + waiver + " -->")
	case outline.RST:
		e.appendText(".. " + waiver)
	default: // AsciiDoc
		e.appendText("// " + waiver)
	}
}

func (e *Record) appendText(text string) {
	e.addLines(len(strings.TrimRight(e.File.Text[:e.Body.End], "\n")), "\n\n"+text)
}
