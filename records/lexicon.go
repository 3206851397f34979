package records

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/adrvet/adrvet/internal/base/lazy"
)

var statusWords = func() map[string]Status {
	words := map[string]Status{}
	for status, list := range map[Status]string{
		Proposed: "proposed,proposal,draft,drafting,pending,review,in review,under review,in-review,under-review,needs review,last call," +
			"final review,awaiting review,awaiting approval,not yet accepted,submitted,rfc,open,wip,work in progress,in discussion," +
			"under discussion,active discussion,in consideration,under consideration,on hold,deferred,postponed,provisional",
		Accepted: "accepted,approved,implemented,implementable,active,living,adopted,decided,agreed,final,ratified,amended,revised,current," +
			"in force,in effect,done,complete,completed,shipped,partially accepted,partly accepted,partially implemented,partly implemented," +
			"conditionally accepted,provisionally accepted",
		Rejected:   "rejected,declined,not accepted,denied",
		Abandoned:  "abandoned,withdrawn,cancelled,canceled,dropped,discarded",
		Superseded: "superseded,superceded,superseeded,replaced,fully superseded",
		Archived:   "archived",
		Deprecated: "deprecated,obsolete,obsoleted,retired,reverted,revoked",
	} {
		for word := range strings.SplitSeq(list, ",") {
			words[word] = status
		}
	}
	return words
}()

// itself is how a record speaks of itself.
const itself = `this (?:adr|decision|record|document) `

var (
	// What may stand before the word: struck-out text, earlier stages, unticked boxes, a tag, a date.
	statusLead = lazy.Regexp(`^(?:[^\pL~]*~~[^~]*~~|(?:[^\n.;(]|\([^()]*\)){0,40}?(?:→|->)|(?s:.*?)\[[xX]\]|\s*<[^>]*>|\s*:\w+:)*[^\pL{]*`)
	statusIs   = lazy.Regexp(`(?i)^\W*(?:` + itself + `(?:is|was|has been) (?:now |currently )?|(?:current )?status\W*:)[\s*_]*`)

	partlyStatus = lazy.Regexp(`(?i)^(?:(?:part(?:ial)?ly|mostly|largely)[ -](?:super[sc]e+ded|replaced|deprecated)|(?:super[sc]e+ded|replaced|deprecated)\W+(?:in[ -_]part|part(?:ial)?ly|partial\b))`)
	choiceOf     = lazy.Regexp(`^\W{0,3}[|/][\s*_]*`)
	isoDay       = lazy.Regexp(`\d{4}-\d\d-\d\d`)
)

// ReadStatus reads the status that text opens with, and says which bytes gave
// it. Of a history, in dated lines that begin with the proposal, it reads the last.
func (l *Log) ReadStatus(text string) (status Status, start, end int) {
	if status, start, end = l.firstStatus(text); status != Proposed {
		return status, start, end
	}
	at, latest := 0, ""
	for line := range strings.Lines(text) {
		next, from, to := l.firstStatus(line)
		day, word := isoDay().FindString(line), strings.ToLower(line[from:to])
		if (next == "" || day == "" || day < latest) && strings.TrimSpace(line) != "" {
			break
		} else if next != "" && word != "revised" && word != "amended" {
			status, start, end, latest = next, at+from, at+to, day
		}
		at += len(line)
	}
	return status, start, end
}

func (l *Log) firstStatus(text string) (status Status, start, end int) {
	const longest = 400
	text = text[:min(len(text), longest)]
	if status, end = l.statusWord(text); end < len(text) {
		start = len(statusIs().FindString(text))
		if start == 0 && (status == "" || strings.Contains(text, "→") || strings.Contains(text, "->")) {
			start = len(statusLead().FindString(text))
		}
		if later, length := l.statusWord(text[start:]); later != "" {
			status, end = later, start+length
		} else {
			start = 0
		}
	}
	if strings.HasSuffix(text[:start], "[ ] ") || l.offersChoice(status, text[end:]) {
		return "", 0, 0
	}
	return status, start, end
}

// offersChoice reports whether a status is only the first of a template's, as in "Proposed | Accepted".
func (l *Log) offersChoice(status Status, rest string) bool {
	m := choiceOf().FindString(rest)
	if m == "" {
		return false
	}
	other, _ := l.statusWord(rest[len(m):])
	return other != "" && other != status && (!status.Stale() || !other.Stale())
}

// statusWord matches the longest run of leading words that is a status.
func (l *Log) statusWord(text string) (status Status, length int) {
	if m := partlyStatus().FindString(text); m != "" {
		return Accepted, len(m)
	}
	const longest = 48
	for end := range text[:min(len(text), longest)] + " " {
		if next, _ := utf8.DecodeRuneInString(text[min(end, len(text)):]); end == 0 || unicode.IsLetter(next) && next < 0x2E80 {
			continue // inside a word, in a script that has spaces
		}
		word := strings.ToLower(text[:end])
		if alias, ok := statusWords[l.Config.Aliases[word]]; ok {
			status, length = alias, end
		} else if known, ok := statusWords[word]; ok {
			status, length = known, end
		}
	}
	return status, length
}
