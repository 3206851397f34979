package records

import (
	"go/token"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/adrvet/adrvet/internal/lazy"
	"github.com/adrvet/adrvet/internal/node"
)

// A Status is a place in the lifecycle. It is "" when unknown.
type Status string

// The statuses.
const (
	Proposed   Status = "proposed"
	Accepted   Status = "accepted"
	Rejected   Status = "rejected"
	Abandoned  Status = "abandoned"
	Superseded Status = "superseded"
	Archived   Status = "archived"
	Deprecated Status = "deprecated" // v0 only
)

// Dropped reports whether the status is that of a record that never took effect.
func (s Status) Dropped() bool { return s == Rejected || s == Abandoned }

// Stale reports whether the status is that of a record that is not, and will not be, in force.
func (s Status) Stale() bool { return s != "" && s != Proposed && s != Accepted }

// A Declaration is one place where a record gives its status.
type Declaration struct {
	Status Status // "" when the text is no known status
	Text   string // the words that gave the status, as written at Pos; else the first line
	Pos    token.Position
}

var statusWords = func() map[string]Status {
	words := map[string]Status{}
	for status, list := range map[Status]string{
		Proposed: "proposed,proposal,draft,drafting,pending,review,in review,under review,in-review,under-review,needs review,last call," +
			"rfc,open,wip,work in progress,in discussion,under discussion,under consideration,on hold,deferred,postponed,provisional",
		Accepted: "accepted,approved,implemented,active,adopted,decided,agreed,final,ratified,amended,revised,current,in force,in effect," +
			"done,complete,completed,shipped,partially accepted,partly accepted,partially implemented,partly implemented," +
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

var (
	// What may stand before the word: struck-out text, earlier stages, unticked boxes, a date.
	statusLead   = lazy.Regexp(`^(?:[^\pL~]*~~[^~]*~~|[^\n.;]{0,40}?(?:→|->)|(?s:.*?)\[[xX]\]|\s*<[^>]*>|\s*:\w+:)*[^\pL{]*`)
	partlyStatus = lazy.Regexp(`(?i)^(?:(?:part(?:ial)?ly|mostly|largely)[ -](?:super[sc]e+ded|replaced|deprecated)|(?:super[sc]e+ded|replaced|deprecated)\W+(?:in[ -_]part|part(?:ial)?ly|partial\b))`)
	choiceOf     = lazy.Regexp(`^\W{0,3}[|/]\s*`)
)

// ReadStatus reads the status that text opens with, and says which bytes gave it.
func (l *Log) ReadStatus(text string) (status Status, start, end int) {
	const longest = 400
	text = text[:min(len(text), longest)]
	if status, end = l.statusWord(text); status == "" || strings.Contains(text, "→") || strings.Contains(text, "->") {
		lead := len(statusLead().FindString(text))
		if later, length := l.statusWord(text[lead:]); later != "" {
			status, start, end = later, lead, lead+length
		}
	}
	// "Proposed | Accepted | Rejected" is the template's prompt.
	if m := choiceOf().FindString(text[end:]); m != "" {
		if other, _ := l.statusWord(text[end+len(m):]); other != "" && other != status {
			return "", 0, 0
		}
	}
	return status, start, end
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

// readStatus collects the record's declarations. The first that can be read stands.
func (r *Record) readStatus() {
	for _, f := range r.Fields {
		if f.Key != "status" || f.Value.Empty() {
			continue
		}
		d := r.declaration(f)
		if r.Declared = append(r.Declared, d); len(r.Declared) == 1 {
			r.Status = d.Status
		}
		if r.Typed() {
			return // only the frontmatter counts
		}
	}
	if len(r.Declared) == 0 && !r.Typed() {
		if m := titleStatus().FindStringSubmatch(r.Heading.Text); m != nil {
			r.Status, _, _ = r.Log.ReadStatus(m[1])
		}
	}
}

var titleStatus = lazy.Regexp(`(?i)[\[(](super[sc]eded|deprecated|rejected|withdrawn|draft)[\])]`)

func (r *Record) declaration(f Field) Declaration {
	v := f.Value
	if !v.Is(node.Scalar) {
		return Declaration{Text: v.Kind.String(), Pos: v.Pos}
	}
	status, start, end := r.Log.ReadStatus(v.Text)
	if line, _, _ := strings.Cut(v.String(), "\n"); status == "" && !r.Typed() {
		return Declaration{r.Log.clauseSummary(v.Text), line, v.Pos}
	} else if status == "" || r.Typed() && end-start != len(v.String()) {
		return Declaration{Text: line, Pos: v.Pos}
	}
	return Declaration{status, v.Text[start:end], r.within(v, start, end)}
}

// within returns the position of v.Text[start:end], allowing for quotes around the value.
func (r *Record) within(v *node.Value, start, end int) token.Position {
	const slack = 16
	from := min(v.Pos.Offset+start, len(r.File.Text))
	if i := strings.Index(r.File.Text[from:min(from+end-start+slack, len(r.File.Text))], v.Text[start:end]); i >= 0 {
		return r.File.Pos(from + i)
	}
	return v.Pos
}

// PreviousStatus opens the line that a status change appends to a record, to
// keep the status that it replaced.
const PreviousStatus = "Previous status: "

// Outcome returns how the record was decided. A superseded or archived record
// was accepted, unless a note in it says otherwise.
func (r *Record) Outcome() Status {
	if !slices.Contains([]Status{Superseded, Archived, Deprecated}, r.Status) {
		return r.Status
	} else if r.previous == Proposed || r.previous.Dropped() {
		return r.previous
	}
	return Accepted
}

func (r *Record) readPreviousStatus() {
	for rest, found := r.File.Text[r.Body.Start:r.Body.End], r.Status.Stale(); found; {
		if _, rest, found = strings.Cut(rest, "\n"+PreviousStatus); found {
			r.previous, _, _ = r.Log.ReadStatus(rest)
		}
	}
}

// Standing returns the status that the whole log gives the record. It differs
// from Status when the record was superseded or archived without saying so.
func (r *Record) Standing() Status {
	switch {
	case r.Status.Stale():
		return r.Status
	case slices.ContainsFunc(r.Successors(), func(s *Record) bool { return s.Outcome() == Accepted }):
		return Superseded
	case r.Archived:
		return Archived
	}
	return r.Status
}
