package constraint

import (
	"fmt"
	"slices"
	"strings"
)

// maxExpansion is the most things that one word may stand for.
const maxExpansion = 256

// expandBraces returns the list that a thing is short for: a.md and b.md for "{a,b}.md".
func expandBraces(thing string) ([]string, error) {
	var done []string
	count := 1
	for pending := []string{thing}; len(pending) > 0; {
		if count > maxExpansion {
			return nil, fmt.Errorf("%s stands for more than the limit of %d things", thing, maxExpansion)
		}
		choices := expandFirst(pending[0])
		if choices == nil && !slices.Contains(done, pending[0]) {
			done = append(done, pending[0])
		}
		count += max(len(choices)-1, 0)
		pending = append(choices, pending[1:]...)
	}
	return done, nil
}

// expandFirst expands the first group to close that has a comma. It returns nil if there is none.
func expandFirst(text string) []string {
	var groups [][]int // for each open group, the offsets of its brace and its commas
	quoted := false
	for i := 0; i < len(text); i++ {
		last := len(groups) - 1
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{':
			groups = append(groups, []int{i})
		case c == ',' && last >= 0:
			groups[last] = append(groups[last], i)
		case c == '}' && last >= 0 && len(groups[last]) == 1:
			groups = groups[:last]
		case c == '}' && last >= 0:
			marks := slices.Concat(groups[last], []int{i})
			var choices []string
			for n := range len(marks) - 1 {
				choice := strings.TrimSpace(text[marks[n]+1 : marks[n+1]])
				choices = append(choices, text[:marks[0]]+choice+text[i+1:])
			}
			return choices
		}
	}
	return nil
}
