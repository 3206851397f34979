package relation

import (
	"cmp"
	"net/url"
	"path"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// A Mention names the other record of a relation.
type Mention struct {
	Ref     naming.Ref // empty when it names no record by number
	Span    source.Span
	Text    string // as written; of a link, its text
	Section string // after the "#"
	Part    string // the 2 of "ADR-410-2"
	Link    string // the target of a link
	Partial bool   // it names only a part of the record

	Proviso string // words after it that limit what is said, or that may
}

const (
	backtick = "`"
	slug     = `(?:-[a-z][\w-]*)?`
	and      = `[,;]?\s*(?:and|as well as)\b(?:(?: \pL+)? by\b)?`
)

var (
	leadingMention = pattern.New(`^[\s>*_` + backtick + `"'-]*` +
		`(?:(?:the|el|la|o|a|das|den|die|de)\s+|l['’])?(?:ADRs\s+)?(?P<mention>` + // any article
		`\[(?P<text>(?:[^\[\]]|\[[^\]]*\])*)\]\(<?(?P<target>[^)>]*)>?\)` + // "[Use X](0007-x.md)"
		`|<a href="(?P<target>[^"]*)"[^>]*>(?P<text>[^<]*)</a>` + // `<a href="0007-x.md">X</a>`
		`|(?:link:|xref:)?(?P<target>(?:[\w.-]+/)*[\w.-]+\.(?:md|adoc|rst))\b` + // "xref:0007-x.adoc"
		`|\[{0,2}(?P<id>` + naming.ID + `)[a-z]?\b` + slug + `(?:#(?P<section>[\w-]+))?\]{0,2}` + // "ADR-7#D2"
		`|\[?(?P<prefix>` + naming.Prefix + `|` + naming.Series + `)-(?P<number>` + naming.Digits + `)\b\]?` + // "DR-7"
		`|(?:(?i:decision|record) )?(?P<bare>` + naming.Digits + `)` + slug + // "7", "0007-use-x"
		`|(?:\[\[?|#)(?P<padded>0\d{1,5})(?:[-|][^\]\n]*\])?\]{0,2})`) // "#0007", "[[0007-x|X]]"

	// The " (Use X)" of "ADR-7 (Use X)".
	remarkAfter = pattern.New(`^[*_` + backtick + `"]*(?:\s*\((?:[^()]|\([^()]*\))*\))?`)

	// ", and", "and later by", or the start of the next list item.
	separator = pattern.New(`^(?:(?P<joint>\s*(?:` + and + `|[,&/+](?:\s*by\b)?))|[^\n]*(?P<joint>\n[\s>]*[-*+] ))`)

	// The " for storage and" of "ADR-3 for storage and ADR-4 for transport".
	wordsThenSeparator = pattern.New(`^ (?:for|on|in) [\pL\s'-]{1,60}?(?P<joint>\s*(?:` + and + `|[,;](?:\s*by\b)?))\s+` +
		`[*_]*(?:\[|[A-Z]+[- ]?\d|0\d)`)

	// What may follow a bare number that is a record: "7, 8" but not "7 services".
	endOfNumber = pattern.New(`^[*_"'` + backtick + `]*(?:\s*$|\s*[,;(&\n]|\.(?:\s|$)|\s+and\b)`)

	// "See ADR-7", "7. Use X".
	idInLinkText = pattern.New(naming.ID + `|^(?P<digits>\d{1,6})\b`)
)

// LeadingMentions reads the list that text opens with, such as "ADR-2 and ADR-3".
// It stops at other words, since what follows often cites other records.
func LeadingMentions(text string) []Mention {
	mentions, _ := ReadList(text)
	return mentions
}

// ReadList is [LeadingMentions] that also says where the list ends, with any remark in brackets.
func ReadList(text string) (mentions []Mention, end int) {
	mention, ok := mentionAt(text, 0)
	for ok {
		after := ahead(text, mention.Span.End)
		remark := remarkAfter.Length(after)
		end = mention.Span.End + remark

		var next Mention
		joint, found := nextJoint(after[remark:])
		if ok = found; ok {
			next, ok = mentionAt(text, end+joint.End)
		}
		if ok {
			after = after[:remark+joint.Start]
		}
		mention.readExtent(after)
		mentions = append(mentions, mention)
		mention = next
	}
	if len(mentions) > 1 && opensWithWord.Matches(text[mentions[len(mentions)-1].Span.End:]) {
		shareDoubt(mentions, oneLine(upTo(endOfSentence, ahead(text, end))))
	}
	return mentions, end
}

var opensWithWord = pattern.New(`^[*_]*,? \p{Ll}`)

// shareDoubt deals with "ADR-2 and ADR-3 on retries", whose last words may be about every record.
func shareDoubt(mentions []Mention, words string) {
	if last := mentions[len(mentions)-1]; !last.Partial && last.Proviso == "" {
		return
	}
	for i := range mentions {
		if m := &mentions[i]; !m.Partial {
			m.Proviso = cmp.Or(m.Proviso, words)
		}
	}
}

// ahead returns as much of a text from an offset on as may bear on one mention.
func ahead(text string, offset int) string {
	const window = 600
	return lexicon.BreakSpaces(text[offset:min(len(text), offset+window)])
}

// nextJoint finds what may join a mention to another, given the text after it.
func nextJoint(after string) (source.Span, bool) {
	m, ok := wordsThenSeparator.Find(after)
	if !ok {
		m, _ = separator.Find(after)
	}
	return m.GroupSpan("joint")
}

func mentionAt(text string, offset int) (Mention, bool) {
	mention, ok := firstMention(ahead(text, offset))
	mention.Span.Start += offset
	mention.Span.End += offset
	if mention.Link == "" {
		mention.Text = text[mention.Span.Start:mention.Span.End] // with its own spaces
	}
	return mention, ok
}

func firstMention(text string) (Mention, bool) {
	m, ok := leadingMention.Find(text)
	if !ok {
		return Mention{}, false
	}
	rest := text[m.End:]
	mention := Mention{Text: m.Group("mention"), Section: m.Group("section")}
	mention.Span, _ = m.GroupSpan("mention")
	mention.Partial = mention.Section != "" || strings.Contains(m.Group("text"), "§")
	if target := m.Group("target"); target != "" {
		mention.readLink(m.Group("text"), target)
		return mention, true
	}
	if prefix := m.Group("prefix"); prefix != "" {
		mention.Ref = naming.Ref{Series: strings.ToUpper(prefix), Number: naming.Number(m.Group("number"))}
		return mention, true
	}
	mention.Part = naming.DashedPart(rest)
	bare := m.Group("bare")
	if bare != "" && bare[0] != '0' && !endOfNumber.Matches(rest) {
		return Mention{}, false // a date or a quantity
	}
	mention.Ref, _ = naming.ParseRef(cmp.Or(m.Group("id"), bare, m.Group("padded")))
	return mention, true
}

// readLink trusts a link's target over its text. One to another site names no record of this log.
func (m *Mention) readLink(text, target string) {
	target, _, _ = strings.Cut(target, "#")
	if unescaped, err := url.PathUnescape(target); err == nil {
		target = unescaped
	}
	m.Link = target
	m.Text = cmp.Or(outline.Plain(text), target)
	if strings.Contains(target, "://") {
		return
	}
	if name, ok := naming.ParseFile(path.Base(target)); ok {
		m.Ref = name.Ref
	} else if id, ok := idInLinkText.Find(m.Text); ok {
		m.Ref = naming.RefOf(id)
	}
}
