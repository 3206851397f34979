// Package baseline reads and writes the list of findings that a repository has
// chosen to live with. An entry has no line number, so it survives edits.
package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/rule/finding"
)

const (
	versionKey = "adrvet_baseline"
	version    = "1"
)

// A Key is what makes two findings the same.
type Key struct {
	Path     string           `json:"path"`
	Rule     string           `json:"rule"`
	Severity finding.Severity `json:"severity"`
	Subject  string           `json:"subject"`
	Breach   string           `json:"breach,omitempty"`
	Change   string           `json:"change,omitempty"`
}

// KeyOf identifies a finding by its subject, or else by a digest of its line, which may hold a secret.
func KeyOf(f finding.Finding) Key {
	if f.Subject == "" && f.Breach == "" {
		f.OfBreach(strings.Fields(f.Line)...)
	}
	return Key{
		Path:     f.Pos.Filename,
		Rule:     f.Rule,
		Severity: f.Severity,
		Subject:  strings.ToValidUTF8(f.Subject, ""),
		Breach:   f.Breach,
		Change:   f.Change,
	}
}

// KeysOf returns the keys of the entries that can excuse a finding, the closest first.
// An entry that names no breach has the start of the line in place of a missing subject.
func KeysOf(f finding.Finding) []Key {
	const longest = 120
	exact := KeyOf(f)
	if exact.Breach == "" {
		return []Key{exact}
	}
	loose := exact
	loose.Breach = ""
	if f.Subject == "" {
		line := printable.OneLine(f.Line)
		loose.Subject = strings.ToValidUTF8(line[:min(len(line), longest)], "")
	}
	return []Key{exact, loose}
}

// An Entry excuses up to Count findings.
type Entry struct {
	Key
	Count int            `json:"count"`
	Pos   token.Position `json:"-"`
}

// Is reports whether text is that of a baseline, whose ids are no citations.
func Is(text string) bool {
	const key = `"` + versionKey + `"`
	members, isObject := strings.CutPrefix(strings.TrimSpace(text), "{")
	if !isObject || !strings.Contains(members, key) {
		return false
	}
	if strings.HasPrefix(strings.TrimSpace(members), key) {
		return true // even if a merge has damaged the rest
	}
	var object map[string]json.RawMessage
	return json.Unmarshal([]byte(text), &object) == nil && object[versionKey] != nil
}

// MayOpen reports whether a baseline may open with some text.
func MayOpen(head string) bool {
	return strings.Contains(head, `"`+versionKey+`"`) || strings.Contains(head, `"findings"`)
}

// EncodeCounts writes one sorted entry to a line, which keeps diffs and merges small.
func EncodeCounts(counts map[Key]int) []byte {
	keys := slices.SortedFunc(maps.Keys(counts), func(a, b Key) int {
		return cmp.Or(
			cmp.Compare(a.Path, b.Path),
			cmp.Compare(a.Rule, b.Rule),
			cmp.Compare(a.Subject, b.Subject),
			cmp.Compare(a.Severity, b.Severity),
			cmp.Compare(a.Breach, b.Breach),
			cmp.Compare(a.Change, b.Change),
		)
	})
	var out bytes.Buffer
	fmt.Fprintf(&out, "{\n  %q: %s,\n  \"findings\": [", versionKey, version)
	for i, key := range keys {
		if i > 0 {
			out.WriteByte(',')
		}
		line, _ := json.Marshal(Entry{Key: key, Count: counts[key]}) // strings and a number cannot fail
		out.WriteString("\n    " + string(line))
	}
	out.WriteString("\n  ]\n}\n")
	return out.Bytes()
}
