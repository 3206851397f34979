package alternative

import (
	"cmp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/outline"
)

var (
	// What is said of the options, and is not one: "Comparison", "Pros:", "Good, because it is fast"
	commentaryTitle = lazy.Regexp(`(?i)^\PL*` +
		`(?:pros?|cons?|pros and cons|comparison|summary|conclusion|recommendation|notes?|trade-?offs|good|bad|neutral)` +
		`\PL*(?:$|:|because)`)

	// A bold label that goes on about the option above: "**Why not:**"
	commentaryLabel = lazy.Regexp(`(?i)^\*\*(?:pros?|cons?|why\b[^*]*|status|verdict|` +
		`rejected(?: because)?|(?:reasons? for )?rejection(?: reason)?)\PL*\*\*`)

	// "Rejected alternatives"
	rejectedTitle = lazy.Regexp(`(?i)\b(?:` + rejectedWords + `)\b`)

	// "| Option | Why not |"
	rejectedColumn = lazy.Regexp(`(?i)\|[^|]*\b` +
		`(?:why not|(?:why|reason)[^|]* (?:` + rejectedWords + `)|rejected because|rejection)\b`)
)

// alternatives reads a section's subheadings, or else its list, table or paragraphs.
func (s section) alternatives() []Alternative {
	found := s.fromSubsections()
	if found == nil {
		found = s.fromItems()
	}
	if s.rejectsAll() {
		for i, a := range found {
			if a.Verdict == Open {
				found[i].Verdict = Rejected
			}
		}
	}
	return found
}

// rejectsAll reports whether the heading, or that of a column, says that all of the section's options lost.
func (s section) rejectsAll() bool {
	header := slices.IndexFunc(s.lines, isRow)
	if header >= 0 && rejectedColumn().MatchString(s.lines[header].Text) {
		return true
	}
	return rejectedTitle().MatchString(s.title())
}

// fromSubsections reads each outermost subsection as an option, or as a list of its own.
func (s section) fromSubsections() []Alternative {
	var found []Alternative
	var last section
	for _, sub := range sections(s.lines) {
		if last.holds(sub) || commentaryTitle().MatchString(sub.title()) {
			continue
		}
		last = sub
		if listTitle().MatchString(sub.title()) {
			found = append(found, sub.alternatives()...)
		} else {
			found = append(found, fromHeadings(sub)...)
		}
	}
	return found
}

// fromHeadings reads sections that are each about one option.
func fromHeadings(options ...section) []Alternative {
	var found []Alternative
	for _, s := range options {
		title := s.heading.Text
		if isPlaceholder(title) {
			continue
		}
		verdict := cmp.Or(statedVerdict(title), explainedVerdict(prose(s.lines)))
		found = append(found, Alternative{Title: title, Verdict: verdict})
	}
	return found
}

func (s section) fromItems() []Alternative {
	var found []Alternative
	for _, item := range items(s.lines) {
		title, _, _ := strings.Cut(item, "\n")
		if !isPlaceholder(title) && !commentaryTitle().MatchString(title) {
			found = append(found, Alternative{Title: title, Verdict: explainedVerdict(item)})
		}
	}
	return found
}

// An itemStart reports whether lines[i] begins an item.
type itemStart func(lines []outline.Line, i int) bool

// items splits lines by the first layout that they have. Plain prose is one item.
func items(lines []outline.Line) []string {
	for _, starts := range []itemStart{startsBoldParagraph, startsTopBullet, isBodyRow} {
		if found := split(lines, starts); found != nil {
			return found
		}
	}
	return []string{prose(lines)}
}

func split(lines []outline.Line, starts itemStart) []string {
	var found []string
	for i, line := range lines {
		content, _ := outline.Content(line)
		if starts(lines, i) {
			found = append(found, content.Text)
		} else if found != nil {
			found[len(found)-1] += "\n" + content.Text
		}
	}
	return found
}

// startsBoldParagraph is for "**Kafka.** It is too much to run."
func startsBoldParagraph(lines []outline.Line, i int) bool {
	text := lines[i].Text
	startsParagraph := i == 0 || lines[i-1].Text == ""
	return startsParagraph && strings.HasPrefix(text, "**") && !commentaryLabel().MatchString(text)
}

// startsTopBullet is for "- Kafka", and not for the bullets below it.
func startsTopBullet(lines []outline.Line, i int) bool {
	_, bulleted := outline.Content(lines[i])
	nested := strings.HasPrefix(lines[i].Text, "  ") || strings.HasPrefix(lines[i].Text, "\t")
	return bulleted && !nested
}

// isBodyRow is for "| Kafka | too much to run |", below a table's header and divider.
func isBodyRow(lines []outline.Line, i int) bool {
	belowHeader := i > 1 && isRow(lines[i-1])
	return belowHeader && isRow(lines[i]) && !outline.IsDivider(outline.Cells(lines[i]))
}

func isRow(line outline.Line) bool { return strings.HasPrefix(line.Text, "|") }
