package cite

// This file tells when the words around an id hint at another project, without naming one for sure.

import (
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
)

// ownerName matches the end of a text that may name a project.
var ownerName = lazy.Regexp(`(?:` +
	`(?:^|\s)[\w-]+['’]s` + // "billing's "
	`|\b[a-z]+ [A-Z][a-z]\w+` + // "follows Billing "
	`|(?:^|[ (])[\w-]+/[\w-]*[a-z]-[a-z][\w-]*` + // "acme/billing-api "
	`) $|(?:^|[ (])[a-z][\w-]*:$`) // or "billing:", with no space

// ownerAfter matches the start of a text that may name a project: " in Billing".
var ownerAfter = lazy.Regexp(`^ (?:in|of|from) \p{Lu}\pL+(?:[\s),]|\.\s|\.?$)`)

// mayBeForeign reports whether the words around the id may give it to another project.
func (c Citation) mayBeForeign(s sentence) bool {
	if s.before.endsIn("elsewhere before") || s.has("elsewhere anywhere") || s.after.namesRepository() {
		return true
	}
	const reach = 40
	if ownerAfter().MatchString(c.File.After(c.End, reach)) {
		return true
	}
	before := strings.TrimRight(c.File.Before(c.Start, exampleReachBefore), "*_`[")
	return ownerName().MatchString(before) && !citingCue().MatchString(before)
}

// namesRepository reports whether the words open like "in the billing repository".
func (w words) namesRepository() bool {
	const longest = 6
	rest, _ := w.predicate()
	fields := strings.Fields(string(rest))
	if len(fields) == 0 || !fold(fields[0]).is("whereabouts") {
		return false
	}
	place := fold(strings.Join(fields[:min(len(fields), longest)], " "))
	return place.has("repository") && !place.has("ours")
}
