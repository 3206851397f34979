package records

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
)

const (
	clause  = `[A-Z]\d{1,3}[a-z]?(?: ?(?:[-–—]|\.\.|to|through) ?[A-Z]?\d{1,3})?\b`
	clauses = `(` + clause + `(?:(?:,? and |, ?| ?[/&+] ?)` + clause + `)*)`
)

var (
	oneClause = lazy.Regexp(`([A-Z])(\d+)([a-z]?)\b(?: ?(?:[-–—]|\.\.|to|through) ?[A-Z]?(\d+))?`)
	// "D5 remains proposed" and "accepted for D1-D4".
	clausesAre = lazy.Regexp(`\b` + clauses + `(?:,? which| ?[:=(—–]| -)? ?(?:(?:is|are|remains?|stays?|still|now|only) )*`)
	forClauses = lazy.Regexp(`(\pL+)(?: (?:only )?(?:for|on|in|as to))?[ :(]+(?i:clauses? |decisions? )?` + clauses)
)

// ClauseStatus returns the status that the record gives one clause, such as
// "D5", in its status or the clause's heading. It is "" if there is none.
func (r *Record) ClauseStatus(label string) Status {
	if status := r.Log.clauseStatuses(r.Get("status").String())[strings.ToUpper(label)]; status != "" {
		return status
	}
	if h := r.Section(label); h != nil {
		if i := strings.LastIndexAny(h.Text, "(["); i >= 0 {
			if status, length := r.Log.statusWord(h.Text[i+1:]); i+1+length == len(h.Text)-1 {
				return status
			}
		}
	}
	return ""
}

// clauseStatuses reads a status such as "Accepted for D1-D4; D5 is still proposed".
func (l *Log) clauseStatuses(text string) map[string]Status {
	const longest = 2000
	text = strings.Join(strings.Fields(strings.NewReplacer("*", "", "`", "").Replace(text[:min(len(text), longest)])), " ")
	found := map[string]Status{}
	bound := map[int]bool{} // the lists that follow a status
	for _, m := range forClauses().FindAllStringSubmatchIndex(text, -1) {
		if status, _ := l.statusWord(text[m[2]:m[3]]); status != "" {
			assign(found, text[m[4]:m[5]], status)
			bound[m[4]] = !strings.ContainsAny(text[m[3]:m[4]], "(:")
		}
	}
	for _, m := range clausesAre().FindAllStringSubmatchIndex(text, -1) {
		list := text[m[2]:m[3]]
		if bound[m[2]] { // in "accepted for D1, D2 proposed", only the last is proposed
			list = list[strings.LastIndex(list, ",")+1:]
		}
		if status, length := l.statusWord(text[m[1]:]); status != "" && !strings.HasPrefix(text[m[1]+length:], " for ") {
			assign(found, list, status)
		}
	}
	return found
}

func assign(statuses map[string]Status, list string, status Status) {
	for _, m := range oneClause().FindAllStringSubmatch(list, -1) {
		statuses[strings.ToUpper(m[1]+m[2]+m[3])] = status
		first, _ := strconv.Atoi(m[2])
		last, _ := strconv.Atoi(m[4]) // 0 when it is no range
		for n := first; n <= last; n++ {
			statuses[m[1]+strconv.Itoa(n)] = status
		}
	}
}

// clauseSummary returns the status of a record that gives only those of its clauses.
func (l *Log) clauseSummary(text string) Status {
	given := slices.Collect(maps.Values(l.clauseStatuses(text)))
	for _, status := range []Status{Accepted, Proposed} {
		if slices.Contains(given, status) {
			return status
		}
	}
	return ""
}
