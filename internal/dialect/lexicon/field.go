package lexicon

import (
	"cmp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/records/outline"
)

// Normalize spells a field's name as a key: "Superseded by" is "superseded_by".
func Normalize(name string) string { return strings.Join(outline.Words(name), "_") }

var misspellings = strings.NewReplacer(
	"supercede", "supersede",
	"superseede", "supersede",
	"supersededby", "superseded_by",
)

// Key returns the field that a name stands for: "Superceded by" is "superseded_by".
func (l Lexicon) Key(name string) string {
	if alias, ok := l.Aliases[strings.ToLower(strings.Trim(name, "*_:： "))]; ok {
		return alias
	}
	return misspellings.Replace(Normalize(name))
}

// Translate returns the English for the key of a label or a heading: "statut" is "status".
func Translate(key string) string { return cmp.Or(builtIn().keys[key], key) }

var statusSynonyms = []string{
	"decision_status", "current_status", "adr_status", "record_status", "status_and_date", "status_date", "state",
	"proposal_status", "approval_status",
}

// MayHoldStatus reports whether a key is another name for the status, as "decision_status" is.
func MayHoldStatus(key string) bool { return slices.Contains(statusSynonyms, key) }

// DateKeys returns the fields that may date a record, the best first.
func DateKeys() []string { return []string{"date", "decision_date", "date_decided", "created"} }
