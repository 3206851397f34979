package relation

import (
	"cmp"
	"net/url"
	"path"
	"strings"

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
}

const backtick = "`"

var (
	leadingMention = pattern.New(`^[\s>*_` + backtick + `"'-]*` +
		`(?:(?:the|el|la|o|a|das|den|die|de)\s+|l['’])?(?:ADRs\s+)?(?P<mention>` + // any article
		`\[(?P<text>(?:[^\[\]]|\[[^\]]*\])*)\]\(<?(?P<target>[^)>]*)>?\)` + // "[Use X](0007-x.md)"
		`|<a href="(?P<target>[^"]*)"[^>]*>(?P<text>[^<]*)</a>` + // `<a href="0007-x.md">X</a>`
		`|(?:link:|xref:)?(?P<target>(?:[\w.-]+/)*[\w.-]+\.(?:md|adoc|rst))\b` + // "xref:0007-x.adoc"
		`|\[{0,2}(?P<id>` + naming.ID + `)[a-z]?\b(?:#(?P<section>[\w-]+))?\]{0,2}` + // "ADR-7#D2"
		`|\[?(?P<prefix>` + naming.Prefix + `)-(?P<number>` + naming.Digits + `)\b\]?` + // "DR-7"
		`|(?:(?i:decision|record) )?(?P<bare>` + naming.Digits + `)(?:-[a-z][\w-]*)?` + // "7", "0007-use-x"
		`|(?:\[\[?|#)(?P<padded>0\d{1,5})(?:[-|][^\]\n]*\])?\]{0,2})`) // "#0007", "[[0007-x|X]]"

	// What follows a mention of only a part of a record.
	limitAfter = pattern.New(`(?i)^[*_` + backtick + `]*(?:` +
		`['’]s\b` + // "ADR-7's cache"
		`|,?\s*[(—–-]?[\s*_]*(?:§|D\d|(?:sections?|clauses?|addendum|appendix|(?:rule|decision)s? \d+` + // "ADR-7, section 2"
		`|in part|part(?:ial)?(?:ly)?|for|only|on the \pL+|regarding|where|insofar)\b)` + // "ADR-7 for the client"
		`|\s*\([^()]*(?:\b(?:partial(?:ly)?|in part|portions?)\)|\sonly[*_]*(?:[;,)]| [—–]))` + // "ADR-7 (the cache only)"
		`|\s*[—–][^.(\n]{0,40}\sonly\b)`) // "ADR-7 — the cache only"

	// The " (Use X)" of "ADR-7 (Use X)".
	remarkAfter = pattern.New(`^[*_` + backtick + `"]*(?:\s*\((?:[^()]|\([^()]*\))*\))?`)

	// ", and", or the start of the next list item.
	separator = pattern.New(`^(?:\s*(?:,\s*and\b|and\b|[,&/+])|[^\n]*\n[\s>]*[-*+] )`)

	// What may follow a bare number that is a record: "7, 8" but not "7 services".
	endOfNumber = pattern.New(`^[*_"'` + backtick + `]*(?:\s*$|\s*[,;(&\n]|\.(?:\s|$)|\s+and\b)`)

	// "See ADR-7", "7. Use X".
	idInLinkText = pattern.New(naming.ID + `|^(?P<digits>\d{1,6})\b`)
)

// LeadingMentions reads the list that text opens with, such as "ADR-2 and ADR-3".
// It stops at other words, since what follows often cites other records.
func LeadingMentions(text string) []Mention {
	const window = 600
	var mentions []Mention
	for offset := 0; ; {
		ahead := text[offset:min(len(text), offset+window)]
		mention, ok := firstMention(ahead)
		if !ok {
			return mentions
		}
		end := mention.Span.End + remarkAfter.Length(ahead[mention.Span.End:])
		mention.Span.Start += offset
		mention.Span.End += offset
		mentions = append(mentions, mention)

		gap := separator.Length(ahead[end:])
		if gap == 0 {
			return mentions
		}
		offset += end + gap
	}
}

func firstMention(text string) (Mention, bool) {
	m, ok := leadingMention.Find(text)
	if !ok {
		return Mention{}, false
	}
	rest := text[m.End:]
	mention := Mention{Text: m.Group("mention"), Section: m.Group("section")}
	mention.Span, _ = m.GroupSpan("mention")
	mention.Partial = mention.Section != "" || limitAfter.Matches(rest) || strings.Contains(m.Group("text"), "§")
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
