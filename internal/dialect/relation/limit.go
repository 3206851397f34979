package relation

import (
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
)

const (
	supersedes = `(?i:super[sc]edes)[\s*_]+`
	recordID   = `[\[*_]*(?P<id>` + naming.ID + `)(?:\]\([^)]*\))?[*_]*`
	partWord   = `\b(?:only|parts?|portions?|clauses?|sections?|aspects?|addendum|appendix)\b`
	someWords  = `[^.;:()]{0,60}?`
)

// partOfRecord matches a sentence that leaves no doubt that the rest of a record stands.
var partOfRecord = pattern.New(
	`(?i:part(?:ial)?ly)[\s*_]+` + supersedes + recordID + // "partly supersedes ADR-3"
		`|(?i:partial super[sc]ession of)\s+` + recordID + // "Partial supersession of ADR-3"
		`|` + supersedes + recordID + `['’]s\b` + // "supersedes ADR-3's caching clause"
		`|` + supersedes + recordID + ` ?§` + // "supersedes ADR-3 §Caching"
		`|` + supersedes + recordID + `[^.,;:()]{0,60}?\b(?:only|in part)\b` + // "supersedes ADR-3 on caching only"
		`|` + supersedes + someWords + // "supersedes the caching clause of ADR-3"
		partWord + someWords + `\b(?:of|in)\s+` + recordID)

// SupersededInPart returns the records of which a body says that it supersedes only a part.
func SupersededInPart(body string) []naming.Ref {
	const (
		stem          = "uper" // of "Supersedes" and "supersession"
		mostSentences = 40
		before, after = 20, 240
	)
	var refs []naming.Ref
	offset := 0
	for range mostSentences {
		at := strings.Index(body[offset:], stem) // the expression is too slow for a whole body
		if at < 0 {
			break
		}
		offset += at + len(stem)
		if isPassive := strings.HasPrefix(body[offset:], "seded"); isPassive {
			continue
		}
		around := body[max(0, offset-len(stem)-before):min(len(body), offset+after)]
		if m, ok := partOfRecord.Find(around); ok {
			ref, _ := naming.ParseRef(m.Group("id"))
			refs = append(refs, ref)
		}
	}
	return refs
}
