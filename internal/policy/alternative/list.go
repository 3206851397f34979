package alternative

import (
	"cmp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records/outline"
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
	blocks := s.AllBlocks()
	table := slices.IndexFunc(blocks, func(b *outline.Block) bool { return b.Kind == outline.Table })
	if table >= 0 && rejectedColumn().MatchString(blocks[table].Children[0].Text()) {
		return true
	}
	return rejectedTitle().MatchString(s.title())
}

// fromSubsections reads each outermost subsection as an option, or as a list of its own.
func (s section) fromSubsections() []Alternative {
	var found []Alternative
	for _, child := range s.Children {
		switch sub := (section{child}); {
		case commentaryTitle().MatchString(sub.title()):
			found = append(found, sub.fromSubsections()...)
		case listTitle().MatchString(sub.title()):
			found = append(found, sub.alternatives()...)
		default:
			found = append(found, fromHeadings(sub)...)
		}
	}
	return found
}

// fromHeadings reads sections that are each about one option.
func fromHeadings(options ...section) []Alternative {
	var found []Alternative
	for _, s := range options {
		title := s.Title.Text
		if isPlaceholder(title) {
			continue
		}
		verdict := cmp.Or(statedVerdict(title), explainedVerdict(prose(s.AllBlocks()...)))
		found = append(found, Alternative{Title: title, Verdict: verdict})
	}
	return found
}

func (s section) fromItems() []Alternative {
	var found []Alternative
	for _, item := range items(s.AllBlocks()) {
		title, _, _ := strings.Cut(item, "\n")
		if !isPlaceholder(title) && !commentaryTitle().MatchString(title) {
			found = append(found, Alternative{Title: title, Verdict: explainedVerdict(item)})
		}
	}
	return found
}

// items returns the text of each option, by the first layout that some blocks have. Plain prose is one item.
func items(blocks []*outline.Block) []string {
	for _, starts := range []func(*outline.Block) bool{isBoldParagraph, isTopItem, isBodyRow} {
		if found := split(blocks, starts); found != nil {
			return found
		}
	}
	return []string{prose(blocks...)}
}

// split returns the text from each block that starts an option to the next.
func split(blocks []*outline.Block, starts func(*outline.Block) bool) []string {
	var options [][]outline.Line
	for b := range outline.Walk(blocks) {
		if starts(b) {
			options = append(options, nil)
		}
		if last := len(options) - 1; last >= 0 && !b.IsFenced() {
			options[last] = append(options[last], b.Lines...)
		}
	}
	var texts []string
	for _, lines := range options {
		texts = append(texts, outline.Join(lines, "\n"))
	}
	return texts
}

// isBoldParagraph is for "**Kafka.** It is too much to run."
func isBoldParagraph(b *outline.Block) bool {
	isBold := b.Kind == outline.Paragraph && b.Parent == nil && strings.HasPrefix(b.Lines[0].Text, "**")
	return isBold && !commentaryLabel().MatchString(b.Lines[0].Text)
}

// isTopItem is for "- Kafka", and not for the bullets below it.
func isTopItem(b *outline.Block) bool { return b.Kind == outline.Item && b.Within(outline.Item) == nil }

// isBodyRow is for "| Kafka | too much to run |", below a table's header.
func isBodyRow(b *outline.Block) bool { return b.Kind == outline.Row && b != b.Parent.Children[0] }
