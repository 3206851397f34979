package page

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/outline"
)

// SplitHeading separates the label of "4. Title", "4.1 Title" or "D2: Title" from the title.
func SplitHeading(text string) (label, title string) {
	text = strings.TrimLeft(text, "§ ")
	rest := strings.TrimLeftFunc(text, func(r rune) bool { return r == '.' || unicode.IsLetter(r) || unicode.IsDigit(r) })
	label = text[:len(text)-len(rest)]
	if !strings.ContainsFunc(label, func(r rune) bool { return '0' <= r && r <= '9' }) {
		return "", text
	}
	return strings.TrimRight(label, "."), strings.TrimLeft(rest, " :)—–-")
}

// "Section 4".
var wordBeforeNumber = pattern.New(`^(?i:section|decision|part|rule) (?P<digit>\d)`)

// HeadingHasName reports whether a name means a heading: "4", "Use X" and "4-use-x" all mean "4. Use X".
func HeadingHasName(heading, name string) bool {
	slug := outline.Slug(name)
	if slug == "" {
		return false
	}
	label, title := SplitHeading(wordBeforeNumber().ReplaceAllString(heading, "${digit}"))
	return strings.EqualFold(label, strings.Trim(name, "§. ")) ||
		outline.Slug(title) == slug ||
		anchor(heading) == anchor(name)
}

// anchor drops what sites disagree on when they turn a heading into a link.
// The dot of "4.1" stays significant, since labels are compared apart.
func anchor(text string) string {
	if label, title := SplitHeading(text); title == "" {
		return strings.ToLower(label)
	}
	return strings.Join(outline.Words(text), "")
}

// HasWord reports whether text has a name such as "D2" as a whole word, in any letter case.
func HasWord(text, name string) bool {
	endsWord := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' }
	for word := range strings.FieldsFuncSeq(text, endsWord) {
		if strings.EqualFold(strings.Trim(word, "-"), name) {
			return true
		}
	}
	return false
}

const someText = `[*_\s-]*[^*_\s-]`

var (
	probeLabel = pattern.New(`(?im)(?:` +
		`\bconfident\b[*_ ]*(?:\([^)\n]*\))?[*_ )\]]*(?::|\s[—–-])` + // "Confident (mostly):"
		`|[*_(\[](?:not )?confident\.?[*_)\]]` + // "*Not confident.*"
		`|^#+ (?:not )?confident\W*$` + // "### Confident"
		`)` + someText)

	inversionLabel = pattern.New(`(?im)(?:` +
		`\binversion\b[*_ ]*(?:\([^)\n]*\))?[*_ ]*(?::|\.[*_]|\s[—–-])` + // "Inversion:"
		`|^#+ (?:the )?inversion\W*$` + // "### The inversion"
		`|\*\*(?:the )?inversion\*\*` + // "**Inversion**"
		`)` + someText)
)

// HasProbe reports whether a summary has a label such as "Not confident:", with text after it.
func HasProbe(summary string) bool { return probeLabel.Matches(summary) }

// HasInversion reports whether a summary has a label such as "Inversion:", with text after it.
func HasInversion(summary string) bool { return inversionLabel.Matches(summary) }

// IsDecisionHeading reports whether a heading is like "Decision" or "3. Decisions", in any language.
func IsDecisionHeading(heading string) bool {
	name, _ := cutHeading(heading)
	_, name = SplitHeading(name)
	return lexicon.Translate(lexicon.Normalize(name)) == "decision"
}

// "2. Use X", "**2. Use X**", "(2) Use X".
var numberedItem = pattern.New(`^[*_]*\(?(?P<number>\d{1,2})[.)][*_]*(?:\s|$)`)

// NumberedItems returns the highest number of an item, a paragraph or a heading in a section, less any nested ones.
func NumberedItems(s *outline.Section) int {
	highest, items := 0, 0
	count := func(text string) {
		if m, ok := numberedItem.Find(text); ok {
			number, _ := strconv.Atoi(m.Group("number"))
			highest = max(highest, number)
			items++
		}
	}
	for b := range outline.Walk(s.Blocks) {
		if b.Kind == outline.Item && b.Within(outline.Item) == nil {
			count(b.Marker)
			count(b.Opening().Text())
		} else if b.Kind == outline.Paragraph && b.Parent == nil {
			for _, line := range b.Lines {
				count(line.Text)
			}
		}
	}
	for _, child := range s.Children {
		count(child.Text)
		highest = max(highest, NumberedItems(child))
	}
	if highest == 1 {
		return max(items, 1) // Markdown counts "1.", "1.", "1." itself
	}
	return highest
}

// HasNestedItems reports whether a section has a list within a list.
func HasNestedItems(s *outline.Section) bool {
	for b := range outline.Walk(s.AllBlocks()) {
		if b.Kind == outline.Item && b.Within(outline.Item) != nil {
			return true
		}
	}
	return false
}
