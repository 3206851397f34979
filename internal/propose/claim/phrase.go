package claim

// This file reads the names in a phrase.

import (
	"slices"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
)

// fillers are the words round a name that do not narrow it.
var fillers = strings.Fields(`the a an any all our both and or direct directly raw bare new entirely outright anywhere
	everywhere also itself layer layers package packages module modules crate crates project projects library libraries
	sdk folder directory file files code class classes function functions method methods dependency dependencies import
	imports call calls app etc components runtime npm
	statements annotations standard`)

var (
	separator   = pattern.New(`(?i),? (?:and|or|nor|plus|\+|&|/) |, (?:no )?|\s*/\s*(?:\p{Co})`)
	preposition = pattern.New(`(?i)(?:^| )(?:for|as|to|in|into|on|of|at|by|via|from|with` +
		`|under|across|between|that|which|is|are)\b`)
	version = pattern.New(`^(?:v|>=|≥|\^)?(?P<major>\d{1,3})(?:\.[\dx]+)*\+?$`)

	// "`os.Exit` in `lib` outside `lib/cli`"
	scope = pattern.New(`(?i)^(?P<what>.*?)(?:,? (?:in|inside|within|under|from) (?P<in>.+?))?` +
		`(?:,? (?:outside(?: of)?|except(?: in| for)?) (?P<outside>.+?))?$`)

	// What ends a list: "Remove `a`, and add `b`".
	otherVerb = pattern.New(`^(?:and )?(?P<word>[a-z]+) (?:the |a )?\p{Co}`)

	// What a choice was preferred to.
	contrast = pattern.New(`(?i)\b(?P<word>instead of|rather than|over|not|no|never|without|vs` +
		`|replac\w+|neglect\w+|from|or)\b`)

	// What stands before a subject: "Tests enforce that", "As a result,".
	preamble = pattern.New(`(?i)^.*\b(?:that|so|since|because) |` +
		`^(?:all |any |the )?(?:code|files?|modules|classes|packages|components|handlers|anything) (?:in|under|inside) `)

	// A subject or a place that narrows nothing, or nothing that a path could give.
	everywhere = pattern.New(`(?i)^(?:we|developers|(?:the|this|our) (?:project|code ?base|repo(?:sitory)?)` +
		`|(?P<vague>(?:the |our |any |all )?(?:(?:new|production|library|application|source|non-test) )?code))$`)

	// "an ORM such as Peewee" is about Peewee.
	instance = pattern.New(`(?i)^(?:[\w-]+ ){1,4}?(?:such as|like) |^(?:[\w-]+ ){0,3}[\w-]+, such as `)

	calledLibrary = pattern.New(`(?i)\b(?:librar(?:y|ies)|dependenc(?:y|ies)|imports?` +
		`|packages?|crates?|orms?|frameworks?|sdks?)\b`)

	// "Do not use `print()` for logging; use `structlog`" leaves it no other use worth the name.
	purpose     = pattern.New(` for [\w/]+(?: \w+)?$`)
	alternative = pattern.New(`(?i)[;,—] ?(?:use|prefer) `)

	asDependency = pattern.New(`(?i) as an? (?:\w+ )?dependency| directly\b| anywhere\b`)
)

// cutScope parts "`eval` in `web` outside `web/dev`" into its three phrases.
func cutScope(phrase string) (what, in, outside string) {
	m, _ := scope.Find(phrase)
	return m.Group("what"), m.Group("in"), m.Group("outside")
}

// items splits a list.
func items(phrase string) []string {
	var list []string
	start := 0
	for _, m := range separator.FindAll(phrase) {
		list = append(list, phrase[start:m.Start])
		start = m.Start + len(strings.TrimRightFunc(phrase[m.Start:m.End], isMark))
	}
	return append(list, phrase[start:])
}

// name reads one item of a list. It reports false if that has no name, or more than one.
func (s *Sentence) name(item string) (n Name, ok bool) {
	head := item
	if m, found := preposition.Find(item); found {
		head = item[:m.Start]
	}
	endsWord := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`"“”,`, r) }
	words := strings.FieldsFunc(head, endsWord)
	words = slices.DeleteFunc(words, func(word string) bool { return slices.Contains(fillers, strings.ToLower(word)) })
	if len(words) > 1 {
		if m, found := version.Find(words[len(words)-1]); found {
			n.Version, words = m.Group("major"), words[:len(words)-1]
		}
	}
	n.Text = strings.Join(words, " ")
	n.Library = calledLibrary.Matches(head)
	marks := s.code.in(n.Text)
	isBare := strings.TrimFunc(n.Text, isMark) == ""
	n.Exact = head == item && (len(marks) == 0 || isBare)

	const mostWords = 3
	switch {
	case len(marks) == 0:
		return n, len(words) > 0 && len(words) <= mostWords && !strings.HasSuffix(n.Text, "-")
	case len(marks) > 1 || strings.ContainsAny(n.Text, "'’"):
		return n, false // in "`a`'s cache", the name is not the thing
	}
	n.Text, n.Quoted = marks[0], true
	return n, len(words) <= mostWords
}

// names returns the names of a list, exact or not.
func (s *Sentence) names(phrase string) []Name {
	var names []Name
	for i, item := range items(phrase) {
		if m, found := otherVerb.Find(item); found && i > 0 && !slices.Contains(fillers, m.Group("word")) {
			break
		}
		if n, ok := s.name(item); ok {
			names = append(names, n)
		}
		if preposition.Matches(item) {
			break // the rest may belong to that: "the tests of `a`, `b` and `c`"
		}
	}
	return names
}

// exact returns the names of a list, or none if a span of code in it is narrowed or is no name.
func (s *Sentence) exact(phrase string) []Name {
	names, _ := s.objects(phrase)
	return names
}

// objects is exact, and also reports whether every item was a name.
// In "never calls `a` or `b` twice", what narrows the last item narrows them all.
func (s *Sentence) objects(phrase string) (names []Name, whole bool) {
	if phrase == "" {
		return nil, true
	}
	whole = true
	for _, item := range items(phrase[instance.Length(phrase):]) {
		n, ok := s.name(item)
		switch {
		case ok && n.Exact:
			names = append(names, n)
		case n.Text == "" && n.Exact:
		case strings.ContainsFunc(item, isMark):
			return nil, false
		default:
			whole = false
		}
	}
	return names, whole
}

// subject returns who a clause is about. If it does not say, or says "it", that is the topic of its paragraph.
func (s *Sentence) subject(phrase string) []Name {
	phrase = strings.TrimSpace(phrase[preamble.Length(phrase):])
	lower := strings.ToLower(phrase)
	if lower == "" || lower == "it" || strings.HasSuffix(lower, " and") {
		return s.exact(s.topic)
	}
	return s.exact(phrase)
}

// chosen returns what a phrase picks, and not what it passes over.
func (s *Sentence) chosen(phrase string) []Name {
	if m, found := contrast.Find(phrase); found {
		if strings.EqualFold(m.Group("word"), "or") {
			return nil
		}
		phrase = phrase[:m.Start]
	}
	var names []Name
	for part := range strings.SplitSeq(phrase, " with ") {
		inPurpose := false // as "people and agents" is in "a tool for people and agents"
		for _, item := range items(part) {
			m, hasPurpose := preposition.Find(item)
			if hasPurpose {
				item = item[:m.Start]
			}
			if n, ok := s.name(item); ok && n.Exact && (hasPurpose || !inPurpose) {
				names = append(names, n)
			}
			inPurpose = inPurpose || hasPurpose
		}
	}
	return names
}

// productAndNoun matches "JSpecify annotations". Only a capital within the first word shows that it is a product.
var productAndNoun = pattern.New(`^(?P<product>\w+\p{Lu}\w*) \p{Ll}+$`)

func withoutNoun(n Name) Name {
	if m, ok := productAndNoun.Find(n.Text); ok && !n.Quoted {
		n.Text = m.Group("product")
	}
	return n
}

// stackItem matches "Alembic migrations" and "async SQLAlchemy". An acronym there is a format or a protocol.
var stackItem = pattern.New(`^(?:\p{Ll}+ )?(?P<product>\p{Lu}+\p{Ll}[\w.]*)(?: \p{Ll}+)?$`)

func productIn(n Name) Name {
	if m, ok := stackItem.Find(n.Text); ok && !n.Quoted {
		n.Text = m.Group("product")
	}
	return n
}
