package records

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// Ordinary logs state relations in words. These are the words, as field keys.
var relations = map[string]string{
	"supersedes": Supersedes, "replaces": Supersedes, "obsoletes": Supersedes,
	"superseded_by": SupersededBy, "replaced_by": SupersededBy, "obsoleted_by": SupersededBy, "deprecated_by": SupersededBy,
	"successor": SupersededBy, "in_favour_of": SupersededBy, "in_favor_of": SupersededBy,
	"amends": Amends, "refines": Amends, "revises": Amends, "amended_by": AmendedBy, "refined_by": AmendedBy, "revised_by": AmendedBy,
	"extends": Extends,
}

var (
	partWords = strings.NewReplacer("_in_part", "", "_partially", "", "partially_", "", "partly_", "", "_partial", "", "_partly", "")
	phrase    = lazy.Regexp(`(?i)^[\s*_(|]*(?:[\p{So}\x{FE0F}]+[ *_]*)?(?:(?:note|warning|update)\W+)?` +
		`(?:(parts? of )?` + itself + `(?:(?:is|was|were|are|has been|have been) )?)?(?:and |but )?(?:now |fully |since |then |later |subsequently )?[*_]*` +
		`((?:part(?:ial)?ly )?(?:super[sc]e+de[sd]|replace[sd]|obsolete[sd]|amend(?:s|ed)|refine[sd]|revise[sd]|extends|deprecated|in favou?r of)` +
		`(?:\W{1,2}(?:in part|partial(?:ly)?)\)?)?)\b(?:[\s*_]+(?:on )?\(?\d{4}-\d\d(?:-\d\d)?\)?)?([\s*_-]+by\b)?[\s*_:|]*`)
	// A clause begins after a full stop or semicolon, or with a capital on a new line.
	clauseStart = lazy.Regexp(`[.;][*_]*\s+|\n[\s>]*(?:[-*+] )?[*_]*\p{Lu}|\n\s*\n|\s[|·]\s`)
	afterStatus = lazy.Regexp(`^[\s*_]*(?:(?:on )?\(?\d{4}-\d\d-\d\d\)?)?[\s,:/—–-]*`)
)

// readRelations reads the edges of a v0 record from its fields, its status and
// the statements in its header.
func (r *Record) readRelations() {
	for _, f := range r.Fields {
		r.readFieldRelations(f.Key, f.Value)
	}
	for _, span := range r.statements {
		if text := r.File.Text[span.Start:span.End]; hasRelationWord(text) {
			r.readPhrase(r.spanValue(span), 0)
		}
	}
	if m := titleStatus().FindStringIndex(r.Heading.Text); m != nil && r.Status == Superseded {
		r.readPhrase(&node.Value{Pos: r.Heading.Pos, Text: r.Heading.Text}, m[0]+strings.IndexFunc(r.Heading.Text[m[0]:], unicode.IsLetter))
	}
	if partly := r.declaresPartly(); (r.Status == Superseded || partly) && !slices.ContainsFunc(r.Out(SupersededBy), namesRecord) {
		r.readNotice(partly)
	}
	switch successors := r.Out(SupersededBy); {
	case r.Status == Superseded && !slices.ContainsFunc(successors, isWhole):
		for _, e := range successors {
			e.Partial = false // what follows the id gives a reason, not a limit
		}
	case r.Declared == nil && r.Status == "" && slices.ContainsFunc(successors, func(e *Edge) bool { return isWhole(e) && namesRecord(e) }):
		r.Status = Superseded // a banner is all that it declares
	}
}

func (r *Record) declaresPartly() bool {
	return len(r.Declared) > 0 && partlyStatus().MatchString(r.Declared[0].Text)
}

func (r *Record) readFieldRelations(key string, value *node.Value) {
	field := relations[partWords.Replace(key)]
	for _, v := range value.Each() {
		switch {
		case field != "":
			r.addEdges(v, 0, field, partWords.Replace(key) != key)
		case key == "status":
			r.readStatusRelations(v)
		case key != "links" && !strings.HasPrefix(key, "relat"):
		case v.Get("target") != nil: // {kind: supersedes, target: 3}
			r.readFieldRelations(r.Log.key(cmp.Or(v.Get("kind"), v.Get("type")).String()), v.Get("target"))
		default:
			r.readClauses(v, 0)
			for _, f := range v.Fields {
				r.readFieldRelations(r.Log.key(f.Key), f.Value)
			}
		}
	}
}

func isWhole(e *Edge) bool { return !e.Partial }

func namesRecord(e *Edge) bool { return e.Number != "" || e.link != "" }

func hasRelationWord(text string) bool {
	head := strings.ToLower(text[:min(len(text), 80)])
	return slices.ContainsFunc([]string{"supers", "superc", "replace", "obsolete", "amend", "refine", "revise", "extends", "deprecated"},
		func(word string) bool { return strings.Contains(head, word) })
}

func (r *Record) spanValue(s source.Span) *node.Value {
	return &node.Value{Kind: node.Scalar, Pos: r.File.Pos(s.Start), Text: r.File.Text[s.Start:s.End]}
}

// readStatusRelations reads what follows the status word, which may overrule it.
func (r *Record) readStatusRelations(v *node.Value) {
	status, start, end := r.Log.ReadStatus(v.Text)
	before := len(r.Edges)
	r.readClauses(v, start)
	rest := end + len(afterStatus().FindString(v.Text[end:]))
	if !r.readPhrase(v, rest) && len(r.Edges) == before && status == Superseded {
		r.addLeadingRefs(v, end+len(byWord().FindString(v.Text[end:])), SupersededBy, false)
	}
	successors := inFields(r.Edges[before:], []string{SupersededBy})
	if len(r.Declared) == 0 || r.Declared[0].Pos != r.within(v, start, end) || len(successors) == 0 {
		return
	}
	whole := slices.ContainsFunc(successors, func(e *Edge) bool { return isWhole(e) && namesRecord(e) })
	if (status == Accepted || status == Proposed) && whole {
		r.Status = Superseded // "Implemented. Superseded by ADR-9"
	} else if status == Superseded && !slices.ContainsFunc(successors, isWhole) && outlives().MatchString(v.Text) {
		r.Status = Accepted // "Superseded by ADR-9 for the web client only"
	}
	r.Declared[0].Status = r.Status
}

// It takes plain words to overrule a status of superseded.
var outlives = lazy.Regexp(`(?i)\b(?:in part|part(?:ial)?ly|partial|for [^.;\n]* only|only (?:for|in|on|where)|(?:remains?|still) (?:in force|in effect|valid|accepted|stands?|appl)|rest stands)`)

// What may join a status in any language to its successor: "Ersetzt durch", "Superseded (see".
var byWord = lazy.Regexp(`^[\s*_.,:(—–→-]*(?:\p{Ll}{1,8}:?\s+|See\s+)?`)

func (r *Record) readClauses(v *node.Value, start int) {
	r.readPhrase(v, start)
	for _, m := range clauseStart().FindAllStringIndex(v.Text[start:], -1) {
		at := start + m[1]
		if last := rune(v.Text[at-1]); unicode.IsUpper(last) {
			at--
		} else if gap := v.Text[start+m[0] : at]; strings.Count(gap, "\n") == 1 && strings.HasPrefix(v.Text[at:], "superseded") {
			continue // a wrapped line, about something else
		}
		r.readPhrase(v, at)
	}
}

// readPhrase reads a relation such as "Superseded in part by ADR-9" at v.Text[at:].
func (r *Record) readPhrase(v *node.Value, at int) bool {
	const longest = 160
	m := phrase().FindStringSubmatch(v.Text[at:min(len(v.Text), at+longest)])
	if m == nil {
		return false
	}
	key := usualSpelling.Replace(Key(m[2] + " " + m[3]))
	field := relations[partWords.Replace(key)]
	if field != "" {
		r.addEdges(v, at+len(m[0]), field, m[1] != "" || partWords.Replace(key) != key)
	}
	return field != ""
}

var nothing = lazy.Regexp(`(?i)^\W*(?:$|none|nothing|n/?a\b|null|no\b|tbd|ADR-[NX]+)`)

// addEdges adds the records that v.Text[at:] opens with. A successor that is no
// record, such as an issue, is still an edge, with only its Text.
func (r *Record) addEdges(v *node.Value, at int, field string, partial bool) {
	if !r.addLeadingRefs(v, at, field, partial) && field == SupersededBy && !nothing().MatchString(v.Text[at:]) {
		line, _, _ := strings.Cut(v.Text[at:], "\n")
		r.addEdge(&Edge{Field: field, Text: line, Pos: r.within(v, at, at+len(line)), Partial: partial})
	}
}

var (
	leadingRef = lazy.Regexp(`^[\s>*_` + "`" + `"'-]*(?:the\s+)?(?:ADRs\s+)?(` +
		`(?:\[((?:[^\[\]]|\[[^\]]*\])*)\]\(<?([^)>]*)>?\)|(?:link:|xref:)?((?:[\w.-]+/)*[\w.-]+\.(?:md|adoc|rst))\b)` +
		`|\[{0,2}(` + idPattern + `)[a-z]?\b(?:#([\w-]+))?\]{0,2}` +
		`|(?:(?i:decision|record) )?(\d{1,6}(?:\.\d{1,3})?)(?:-[a-z][\w-]*)?|(?:\[\[?|#)(0\d{1,5})(?:[-|][^\]\n]*\])?\]{0,2})`)
	refTail     = lazy.Regexp(`^[*_` + "`" + `"]*(?:\s*\((?:[^()]|\([^()]*\))*\))?`)
	partialTail = lazy.Regexp(`(?i)^[*_` + "`" + `]*(?:['’]s\b` +
		`|,?\s*[(—–-]?\s*(?:§|D\d|(?:sections?|clauses?|(?:rule|decision)s? \d+|in part|part(?:ial)?(?:ly)?|for|only|on the \pL+|regarding|where|insofar)\b)` +
		`|\s*\([^()]*(?:\b(?:partial(?:ly)?|in part|portions?)\)|\sonly[*_]*[;,)])|\s*[—–][^.(\n]{0,40}\sonly\b)`)
	refJoin    = lazy.Regexp(`^(?:\s*(?:,\s*and\b|and\b|[,&/+])|[^\n]*\n[\s>]*[-*+] )`)
	idInText   = lazy.Regexp(idPattern + `|^(\d{1,6})\b`)
	endsNumber = lazy.Regexp(`^[*_"'` + "`" + `]*(?:\s*$|\s*[,;(&\n]|\.(?:\s|$)|\s+and\b)`)
)

// addLeadingRefs takes only the leading ids: the text after them often cites other records.
func (r *Record) addLeadingRefs(v *node.Value, at int, field string, partial bool) (found bool) {
	const window = 600
	for {
		text := v.Text[at:min(len(v.Text), at+window)]
		m := leadingRef().FindStringSubmatch(text)
		if m == nil {
			return found
		}
		rest := text[len(m[0]):]
		e := &Edge{Field: field, Text: m[1], Section: m[9], Pos: r.within(v, at+len(m[0])-len(m[1]), at+len(m[0]))}
		e.Partial = partial || e.Section != "" || partialTail().MatchString(rest) || strings.Contains(m[2], "§")
		if target := m[3] + m[4]; target != "" {
			e.readLink(m[2], target)
		} else if e.Ref, _ = ParseRef(m[5] + m[10] + m[11]); m[10] != "" && m[10][0] != '0' && !endsNumber().MatchString(rest) {
			return found // a date or a quantity
		}
		r.addEdge(e)
		found = true
		tail := refTail().FindString(rest)
		join := refJoin().FindString(rest[len(tail):])
		if join == "" {
			return true
		}
		at += len(m[0]) + len(tail) + len(join)
	}
}

// readLink trusts a link's target over its text. One to another site is no edge in this log.
func (e *Edge) readLink(text, target string) {
	target, _, _ = strings.Cut(target, "#")
	if unescaped, err := url.PathUnescape(target); err == nil {
		target = unescaped
	}
	e.link, e.Text = target, cmp.Or(markdown.Plain(text), target)
	if strings.Contains(target, "://") {
		return
	}
	if name, ok := ParseName(path.Base(target)); ok {
		e.Ref = name.Ref
	} else if m := idInText().FindStringSubmatch(e.Text); m != nil {
		e.Ref = Ref{m[1], m[2], Number(m[3] + m[4])}
	}
}

// addEdge keeps the first mention, since a record often states a relation twice.
func (r *Record) addEdge(e *Edge) {
	const recent = 32
	e.From = r
	for _, old := range r.Edges[max(0, len(r.Edges)-recent):] {
		if old.Field == e.Field && old.Ref == e.Ref && (e.Number != "" || old.Text == e.Text) {
			old.Partial, old.link = old.Partial || e.Partial, cmp.Or(old.link, e.link)
			return
		}
	}
	r.Edges = append(r.Edges, e)
}

var (
	wasSuperseded = lazy.Regexp(`(?i)\b(?:` + itself + `|these [\w ]{1,30}? )(?:is|was|are|were|has been|have been) (?:now )?(?:super[sc]e+ded|replaced) by\s+`)
	firstRecord   = lazy.Regexp(`\[[^\]]*\]\([^):]*\)|ADR[- ]\d`)
)

// readNotice looks further for the successor of a record that is superseded and
// names none: in a banner that says so, and in sentences about the record itself.
func (r *Record) readNotice(partial bool) {
	for _, span := range r.statements {
		v := r.spanValue(span)
		if status, _, end := r.Log.ReadStatus(v.Text); status == Superseded && !strings.Contains(v.Text, "no successor") {
			if m := firstRecord().FindStringIndex(v.Text[end:]); m != nil {
				r.addLeadingRefs(v, end+m[0], SupersededBy, partial)
			}
		}
	}
	body := r.spanValue(r.Body)
	for _, m := range wasSuperseded().FindAllStringIndex(body.Text, 8) {
		r.addLeadingRefs(body, m[1], SupersededBy, partial)
	}
}
