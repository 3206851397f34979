// Package claim finds the sentences of a record that state a plain rule. It knows prose, and nothing of the code:
// a claim's names are only words until package propose finds them in the repository.
package claim

import (
	"cmp"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
)

// A Kind is what a claim says of its names.
type Kind int

// The kinds.
const (
	Removes    Kind = iota // What is to go
	Replaces               // What gives way to something else, here if not everywhere
	PassesOver             // something else is chosen, and What may still have its uses
	NoImport               // Who does not import What
	NoDepend               // Who does not depend on What
	NoUse                  // Who does not call or use What
	Lacks                  // there is no What, in a scope that may go unsaid
	Only                   // Who depends on What alone, which may be nothing
	Leaf                   // Who imports no other part of the project
	Apart                  // none of What imports another
	Inward                 // dependencies point towards the domain
	Chooses                // the project uses What
	Lists                  // What stands alone, in a title or after a label, and so is chosen
	Reinstates             // What is allowed after all
)

// Bans reports whether the kind forbids its names.
func (k Kind) Bans() bool { return k == NoImport || k == NoDepend || k == NoUse || k == Lacks }

// A Claim is one clause that states a rule.
type Claim struct {
	Kind Kind
	*Sentence

	What   []Name
	Who    []Name // where it holds; none for everywhere
	Except []Name

	IsVague   bool // its scope is such as "production code", which no path gives
	IsImplied bool // it has no subject, so Who is only the topic of its paragraph
}

// A Name is a word or a span of code that may stand for something in the repository.
type Name struct {
	Text    string
	Quoted  bool   // it is written as code
	Exact   bool   // no other words narrow it, as "copy" does in "the `parse` copy"
	Library bool   // the sentence calls it a library, or the like
	Version string // the 19 of "React 19.1"
}

var (
	// What makes a clause a condition, a plan, an example or a tale of the past.
	hedge = pattern.New(`(?i)\b(?:if|when(?:ever)?|once|until|might|could|would|yet|for now|later|future|eventually` +
		`|currently|today|previously|originally|initially|rejected|considered|deferred|whether|either|e\.g)\b|\?|~~`)

	// What limits a rule from anywhere in its sentence.
	exception = pattern.New(`(?i)\b(?:unless|except(?:ions?)?|other than|apart from|beyond)\b`)

	negation = pattern.New(`(?i)\b(?:no|not|never|neither|nor|without|avoid\w*|banned|forbidden|instead|against)\b|n't`)
)

// In returns the claims of some sentences, in order.
func In(sentences []*Sentence) []Claim {
	var claims []Claim
	for _, s := range sentences {
		for _, clause := range s.clauses() {
			claims = append(claims, s.claims(clause)...)
		}
	}
	return claims
}

// claims returns what the first form that fits a clause makes of it.
func (s *Sentence) claims(c clause) []Claim {
	lower := strings.ToLower(c.text)
	for _, f := range forms {
		if s.Weight < f.needs || !f.isCued(lower) {
			continue
		}
		match, ok := f.pattern.Find(c.text)
		if !ok {
			continue
		}
		if f.kind == Lists && !s.isLabelled(c) {
			return nil
		}
		if s.isInDoubt(f.kind, c, match) {
			return nil
		}
		if claim, ok := s.read(f.kind, match); ok {
			return append([]Claim{claim}, s.otherHalf(claim, match)...)
		}
	}
	return nil
}

// isInDoubt reports whether a clause is hedged, or approves of something only after a "not".
func (s *Sentence) isInDoubt(kind Kind, c clause, m pattern.Match) bool {
	lead := s.leadIn + " " + c.before
	upToObject := c.text
	if object, found := m.GroupSpan("what"); found {
		upToObject = c.text[:object.Start]
	}
	approves := kind == Inward || kind == Chooses || kind == Lists || kind == Reinstates
	return hedge.Matches(lead+c.text) || (approves && negation.Matches(lead+upToObject))
}

// topicLabel matches "Backend: " or "Chosen option: ".
var topicLabel = pattern.New(`^(?:[\w/&()+-]+ ?){1,4}: $`)

// isLabelled reports whether a clause is a title, follows a label, or is short enough to be only a list of names.
func (s *Sentence) isLabelled(c clause) bool {
	const fewWords = 6
	opens := c.before == "" && !c.isLabel
	isShort := len(strings.Fields(c.text)) <= fewWords && !strings.ContainsFunc(c.text, isMark)
	isStatement := strings.HasPrefix(c.before, "The ") || strings.Contains(c.text, " are ")
	standsAlone := opens && isShort && !negation.Matches(c.text) && !strings.Contains(c.text, " and ")
	return s.Weight == Titled || (!isStatement && (standsAlone || topicLabel.Matches(c.before)))
}

// preferredTo matches the end of "Use Luxon instead of Moment".
var preferredTo = pattern.New(`(?i)(?:\b(?:instead of|rather than|in place of|over)|(?P<never>, never)) (?P<what>.+)`)

// otherHalf returns what a replacement chooses, or what a choice passes over.
func (s *Sentence) otherHalf(choice Claim, m pattern.Match) []Claim {
	if by := m.Group("by"); by != "" && choice.Weight >= Decided {
		return []Claim{{Kind: Chooses, Sentence: s, What: s.chosen(by)}}
	}
	rest, found := preferredTo.Find(m.Group("what"))
	if !found || (choice.Kind != Chooses && choice.Kind != Lists) {
		return nil
	}
	if rest.Group("never") != "" {
		return []Claim{{Kind: NoUse, Sentence: s, What: s.exact(rest.Group("what")), IsVague: true}}
	}
	return []Claim{{Kind: PassesOver, Sentence: s, What: s.chosen(rest.Group("what"))}}
}

// read fills a claim from the phrases of a match. It reports false if they leave the rule in doubt.
func (s *Sentence) read(kind Kind, m pattern.Match) (Claim, bool) {
	c := Claim{Kind: kind, Sentence: s}
	switch kind {
	case Inward:
		return c, true
	case Chooses, Lists, Reinstates:
		c.What, c.Who = s.chosen(m.Group("what")), s.exact(m.Group("who"))
		if kind == Chooses && c.What != nil {
			c.What[0] = withoutNoun(c.What[0])
		}
		if isStack := kind == Lists && len(c.What) > 2; isStack {
			for i, name := range c.What {
				c.What[i] = productIn(name)
			}
		}
		return c, c.What != nil
	}
	return s.readBan(kind, m)
}

// readBan is read for a claim that has a scope.
func (s *Sentence) readBan(kind Kind, m pattern.Match) (Claim, bool) {
	c := Claim{Kind: kind, Sentence: s}
	phrase := m.Group("what") + m.Group("rest")
	what, in, outside := cutScope(asDependency().ReplaceAllString(phrase, ""))
	if use, found := purpose.Find(what); found && kind == NoUse && alternative.Matches(s.masked) {
		what, c.IsVague = what[:use.Start], true
	}
	if kind == Removes {
		what, _, _ = cutScope(m.Group("what")) // what else follows the verb does not matter
	}
	outside += m.Group("except")
	if outside == "" && exception.Matches(s.masked) {
		return c, false
	}
	c.Except = s.exact(outside[preamble.Length(outside):])
	c.IsVague = c.IsVague || strings.Contains(s.masked, "no other ") // than one that it may not name
	isScoped := s.readScope(&c, m, in)
	if kind == Removes || kind == Replaces {
		if c.What = s.names(what); isScoped && c.Who == nil {
			c.Kind = Replaces // it leaves some place that has no name
		}
		return c, c.What != nil
	}

	const longestItem = 4
	var whole bool
	c.What, whole = s.objects(what)
	if whole {
		// "No Celery dependency" names a library, and "no Python dependencies" a kind of them.
		markLibraries(c.What, phrase+strings.TrimSuffix(m.Group("noun"), " dependencies"))
	}
	switch {
	case isScoped && c.Who == nil, outside != "" && c.Except == nil:
		return c, false
	case kind == Lacks && len(strings.Fields(items(what)[0])) > longestItem:
		return c, false // "No SDK enters the graph" is a sentence, and no list
	case kind == Only || kind == Leaf:
		return c, whole && c.Who != nil
	}
	return c, c.What != nil
}

// readScope finds where a ban holds, and reports false if that is everywhere.
func (s *Sentence) readScope(c *Claim, m pattern.Match, in string) (isScoped bool) {
	_, hasSubject := m.GroupSpan("who")
	who := strings.TrimSpace(m.Group("who"))
	if in == "" && !hasSubject {
		return false
	}
	if whole, ok := everywhere.Find(cmp.Or(in, who)); ok {
		c.IsVague = c.IsVague || whole.Group("vague") != ""
		return false
	}
	if in != "" {
		c.Who = s.exact(in)
		return true
	}
	c.Who = s.subject(who)
	isDenial := m.Group("no") != "" && c.Kind.Bans()
	if who == "" && (isDenial || m.Group("command") != "") {
		c.IsImplied, c.IsVague = true, c.IsVague || (isDenial && c.Who == nil)
		return c.Who != nil
	}
	return true
}

func markLibraries(names []Name, phrase string) {
	for i := range names {
		names[i].Library = names[i].Library || calledLibrary.Matches(phrase)
	}
}
