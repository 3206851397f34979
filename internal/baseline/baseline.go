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
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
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
}

// KeyOf identifies a finding by its subject, or else by the text of its line.
func KeyOf(f finding.Finding) Key {
	const longest = 120
	subject := f.Subject
	if subject == "" {
		subject = strings.Join(strings.Fields(f.Line), " ")
		subject = subject[:min(len(subject), longest)]
	}
	return Key{f.Pos.Filename, f.Rule, f.Severity, strings.ToValidUTF8(subject, "")}
}

// An Entry excuses up to Count findings.
type Entry struct {
	Key
	Count int            `json:"count"`
	Pos   token.Position `json:"-"`
}

// Is reports whether text is that of a baseline, whose ids are no citations.
func Is(text string) bool {
	return strings.Contains(text[:min(len(text), 40)], `"`+versionKey+`"`)
}

// Encode writes one sorted entry to a line, which keeps diffs and merges small.
func Encode(findings []finding.Finding) []byte {
	counts := map[Key]int{}
	for _, f := range findings {
		counts[KeyOf(f)]++
	}
	keys := slices.SortedFunc(maps.Keys(counts), func(a, b Key) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Severity, b.Severity))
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

// Decode reads a baseline.
func Decode(f *source.File) ([]Entry, *node.Problem) {
	var entries []Entry
	var found json.Number
	decoder := json.NewDecoder(strings.NewReader(f.Text))
	here := func() token.Position {
		rest := strings.TrimLeft(f.Text[decoder.InputOffset():], ", \t\n")
		return f.Pos(len(f.Text) - len(rest))
	}
	// Token by token, to learn where each entry stands.
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		var key json.Token
		switch key, err = decoder.Token(); {
		case err != nil:
		case key == versionKey:
			if err = decoder.Decode(&found); err == nil && found != version {
				return nil, &node.Problem{Pos: source.Start(f.Path), Message: "this baseline has version " + string(found) + ", and this adrvet reads version " + version + "; upgrade adrvet"}
			}
		case key == "findings":
			for _, err = decoder.Token(); err == nil && decoder.More(); {
				entry := Entry{Pos: here()}
				if err = decoder.Decode(&entry); err == nil && (entry.Path == "" || entry.Rule == "" || entry.Count < 1) {
					return nil, &node.Problem{Pos: entry.Pos, Message: "a baseline entry needs a path, a rule and a count above 0"}
				}
				entries = append(entries, entry)
			}
			if err == nil {
				_, err = decoder.Token()
			}
		default:
			err = decoder.Decode(new(json.RawMessage))
		}
	}
	if err == nil {
		_, err = decoder.Token()
	}
	if err == nil && found == "" {
		err = fmt.Errorf("it has no %s", strconv.Quote(versionKey))
	}
	if err != nil {
		return nil, &node.Problem{Pos: here(), Message: "not a valid baseline: " + err.Error() + "; write one with adrvet check --write-baseline"}
	}
	return entries, nil
}
