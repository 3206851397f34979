package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/rule/finding"
)

const (
	fewFindings = 5  // a group this small is not folded, unless its rule is crowded
	sample      = 3  // what a folded group shows
	crowded     = 50 // past this many findings of a rule, each of its groups shows one
	mostGroups  = 12 // of a crowded rule's warnings; the rest become one line
)

// An entry is a finding to show, or a line that stands for several.
type entry struct {
	finding.Finding
	more string
}

type kind struct {
	severity finding.Severity
	rule     string
}

// A group is the findings of one kind about one subject.
type group []finding.Finding

func (g group) kind() kind { return kind{g[0].Severity, g[0].Rule} }

// fold puts errors first, and shortens each run of findings about one record.
func fold(findings []finding.Finding) []entry {
	groups, totals := groupBySubject(findings)
	var loose []finding.Finding
	var folded []group
	for _, g := range groups {
		if len(g) <= fewFindings && totals[g.kind()] <= crowded {
			loose = append(loose, g...)
		} else {
			folded = append(folded, g)
		}
	}
	finding.Sort(loose)
	slices.SortStableFunc(folded, func(a, b group) int {
		largestFirst := len(b) - len(a)
		return cmp.Or(strings.Compare(a[0].Rule, b[0].Rule), largestFirst)
	})

	var entries []entry
	for _, severity := range []finding.Severity{finding.Error, finding.Warning} {
		for _, f := range loose {
			if f.Severity == severity {
				entries = append(entries, entry{Finding: f})
			}
		}
		rest := slices.DeleteFunc(slices.Clone(folded), func(g group) bool { return g[0].Severity != severity })
		for len(rest) > 0 {
			n := 1
			for n < len(rest) && rest[n].kind() == rest[0].kind() {
				n++
			}
			entries, rest = append(entries, foldKind(rest[:n], totals[rest[0].kind()])...), rest[n:]
		}
	}
	return entries
}

func groupBySubject(findings []finding.Finding) (groups []group, totals map[kind]int) {
	type key struct {
		kind
		subject string
	}
	index := map[key]int{}
	totals = map[kind]int{}
	for _, f := range findings {
		k := key{kind: kind{severity: f.Severity, rule: f.Rule}, subject: f.Subject}
		totals[k.kind]++
		if at, ok := index[k]; ok && f.Subject != "" {
			groups[at] = append(groups[at], f)
		} else {
			index[k] = len(groups)
			groups = append(groups, group{f})
		}
	}
	return groups, totals
}

// foldKind folds the groups of one rule and severity, which come largest first.
func foldKind(groups []group, total int) []entry {
	var entries []entry
	show := sample
	if total > crowded && len(groups) > mostGroups {
		show = 1
	}
	for i, g := range groups {
		if i == mostGroups && g[0].Severity == finding.Warning && len(groups) > mostGroups+1 {
			return append(entries, entry{more: others(groups[i:])})
		}
		n := show
		if len(g) <= show+1 {
			n = len(g) // the count would take the same room
		}
		for _, f := range g[:n] {
			entries = append(entries, entry{Finding: f})
		}
		if n < len(g) {
			hidden := g[n:]
			where := suggest.Count(files(hidden), "file")
			line := fmt.Sprintf("... and %d more about %s, in %s", len(hidden), g[0].Subject, where)
			entries = append(entries, entry{more: line})
		}
	}
	return entries
}

func others(groups []group) string {
	const named = 8
	var subjects []string
	for _, g := range groups {
		if g[0].Subject != "" {
			subjects = append(subjects, fmt.Sprintf("%s (%d)", g[0].Subject, len(g)))
		}
	}
	line := fmt.Sprintf("... and %d more %s warnings", len(slices.Concat(groups...)), groups[0][0].Rule)
	if len(subjects) > named {
		subjects = append(subjects[:named], suggest.Count(len(subjects)-named, "other"))
	}
	if subjects != nil {
		line += ", about " + suggest.Join(subjects, "and")
	}
	return line
}

func files(g group) int {
	sameFile := func(a, b finding.Finding) bool { return a.Pos.Filename == b.Pos.Filename }
	return len(slices.CompactFunc(slices.Clone(g), sameFile))
}
