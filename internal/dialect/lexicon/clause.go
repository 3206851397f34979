package lexicon

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
)

// A clause is one numbered part of a decision, such as D2. It may have a status of its own.
const (
	through    = ` ?(?:[-–—]|\.\.|to|through) ?[A-Z]?`
	clause     = `[A-Z]\d{1,3}[a-z]?(?:` + through + `\d{1,3})?\b`                      // "D2", "D1-D4"
	clauseList = `(?P<list>` + clause + `(?:(?:,? and |, ?| ?[/&+] ?)` + clause + `)*)` // "D1, D2 and D5"
)

var (
	// "D2a", "D1 to D4".
	clauseRange = pattern.New(`(?P<letter>[A-Z])(?P<first>\d+)(?P<suffix>[a-z]?)\b(?:` + through + `(?P<last>\d+))?`)

	// "D5 remains proposed", up to the status.
	clausesThenStatus = pattern.New(`\b` + clauseList + `(?:,? which| ?[:=(—–]| -)? ?` +
		`(?:(?:is|are|remains?|stays?|still|now|only) )*`)

	// "accepted for D1-D4".
	statusThenClauses = pattern.New(`(?P<word>\pL+)(?: (?:only )?(?:for|on|in|as to))?[ :(]+` +
		`(?i:clauses? |decisions? )?` + clauseList)

	// What follows the clause in "the D5 review found a bug", which gives no status.
	nounPhrase = pattern.New(`^(?:review|discussion|proposal)\b`)

	emphasis = strings.NewReplacer("*", "", "`", "")
)

// Clauses reads a status such as "Accepted for D1-D4; D5 is still proposed". The keys are in upper case.
func (l Lexicon) Clauses(text string) map[string]Status {
	const longest = 2000
	text = emphasis.Replace(text[:min(len(text), longest)])
	text = printable.OneLine(text)

	statuses := map[string]Status{}
	followsStatus := map[int]bool{} // by the offset of a list
	for _, m := range statusThenClauses.FindAll(text) {
		status, _ := l.Word(m.Group("word"))
		if status == "" {
			continue
		}
		assign(statuses, m.Group("list"), status)
		word, _ := m.GroupSpan("word")
		list, _ := m.GroupSpan("list")
		followsStatus[list.Start] = !strings.ContainsAny(text[word.End:list.Start], "(:")
	}
	for _, m := range clausesThenStatus.FindAll(text) {
		list := m.Group("list")
		span, _ := m.GroupSpan("list")
		if followsStatus[span.Start] {
			// In "accepted for D1, D2 proposed", only the last is proposed.
			list = list[strings.LastIndex(list, ",")+1:]
		}
		status, length := l.Word(text[m.End:])
		hasOwnList := strings.HasPrefix(text[m.End+length:], " for ")
		isNounPhrase := m.End == span.End+len(" ") && nounPhrase.Matches(text[m.End:])
		if status != "" && !hasOwnList && !isNounPhrase {
			assign(statuses, list, status)
		}
	}
	return statuses
}

// assign gives a status to each clause of a list.
func assign(statuses map[string]Status, list string, status Status) {
	for _, m := range clauseRange.FindAll(list) {
		letter := m.Group("letter")
		statuses[strings.ToUpper(letter+m.Group("first")+m.Group("suffix"))] = status
		first, _ := strconv.Atoi(m.Group("first"))
		last, _ := strconv.Atoi(m.Group("last")) // 0 when it is no range
		for n := first; n <= last; n++ {
			statuses[letter+strconv.Itoa(n)] = status
		}
	}
}

// FromClauses returns the status of a record that gives only those of its
// clauses: "D1 accepted, D2 proposed" is accepted.
func (l Lexicon) FromClauses(text string) Status {
	given := slices.Collect(maps.Values(l.Clauses(text)))
	for _, status := range []Status{Accepted, Proposed} {
		if slices.Contains(given, status) {
			return status
		}
	}
	return ""
}

// InClauseHeading reads the status that ends a heading such as "D5: Cache it (proposed)".
func (l Lexicon) InClauseHeading(heading string) Status {
	bracket := strings.LastIndexAny(heading, "([")
	if bracket < 0 {
		return ""
	}
	rest := heading[bracket+1:]
	status, length := l.Word(rest)
	if length+len(")") != len(rest) {
		return ""
	}
	return status
}
