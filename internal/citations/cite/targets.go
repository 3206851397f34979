package cite

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/needles"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A TargetUse is a mention of surface that a decision retires.
type TargetUse struct {
	records.Target
	Offset int
}

var (
	httpMethod = lazy.Regexp(`^(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS) +`)
	plainWord  = lazy.Regexp(`^\pL\p{Ll}*$`)
)

// A retiredName is the name of a target, in the log that retires it.
type retiredName struct {
	log  *records.Log
	name string
}

// mayRetire returns the name of each target that a record may retire.
func (r *Resolver) mayRetire() *needles.Set {
	var names []string
	for _, t := range r.repo.MayRetire() {
		names = append(names, t.Name)
	}
	return needles.New(names)
}

func (r *Resolver) indexRetired() map[retiredName][]records.Target {
	index := map[retiredName][]records.Target{}
	for _, log := range r.repo.Logs {
		for _, t := range log.Retired() {
			key := retiredName{log: log, name: t.Name}
			index[key] = append(index[key], t)
		}
	}
	return index
}

// targets finds where a file uses retired surface.
func (r *Resolver) targets(f *File) []TargetUse {
	if f.Role.Has(tree.Dated) {
		return nil
	}
	named := map[string][]int{}
	for name, offset := range r.retiring().All(f.Text) {
		named[name] = append(named[name], offset)
	}
	if len(named) == 0 {
		return nil
	}
	var uses []TargetUse
	for _, name := range slices.Sorted(maps.Keys(named)) {
		for _, log := range f.Logs {
			for _, t := range r.retired()[retiredName{log: log, name: name}] {
				for _, offset := range mentions(f.File, t, log.Config.Surface(t.Surface).Pattern.Text, named[name]) {
					if !f.isOnlyShown(offset) {
						uses = append(uses, TargetUse{Target: t, Offset: offset})
					}
				}
			}
		}
	}
	return uses
}

// mentions finds a target's full token, such as cli:ingest. It also finds the
// pattern of the target's surface or, if there is none, a string that is just its name.
// The name is at the named offsets.
func mentions(f *scan.File, t records.Target, pattern string, named []int) []int {
	var offsets []int
	matches := patternMatches(f.Text, pattern, t.Name)
	for _, match := range matches {
		offsets = append(offsets, match.Start)
	}
	surface := t.Surface + ":"
	for _, at := range named {
		if matches.Has(at) {
			continue
		}
		token := source.Span{Start: at - len(surface), End: at + len(t.Name)}
		if strings.HasSuffix(f.Text[:at], surface) && isWholeToken(f.Text, token) {
			offsets = append(offsets, token.Start)
			continue
		}
		if pattern != "" {
			continue
		}
		literal, quoted := f.StringAt(at)
		if quoted && isJustName(f.Text[literal.Start:literal.End], t.Name) {
			offsets = append(offsets, at)
		}
	}
	return offsets
}

// patternMatches finds a surface's pattern, such as `command\("{name}"\)`, for one name.
func patternMatches(text, pattern, name string) source.Spans {
	if pattern == "" {
		return nil
	}
	re, err := regexp.Compile(strings.ReplaceAll(pattern, "{name}", regexp.QuoteMeta(name)))
	if err != nil {
		return nil // reported with the rest of adr.yaml
	}
	var matches source.Spans
	for _, match := range re.FindAllStringIndex(text, -1) {
		matches = append(matches, source.Span{Start: match[0], End: match[1]})
	}
	return matches
}

// isJustName reports whether a string is a name, perhaps after an HTTP method, as in "GET /v1/jobs".
func isJustName(literal, name string) bool {
	if plainWord().MatchString(name) {
		return false // "ingest" could mean anything
	}
	return literal == name || httpMethod().ReplaceAllString(literal, "") == name
}

// isWholeToken reports whether a token is no part of a longer name, as
// cli:ingest is of cli:ingest-batch and of my-cli:ingest.
func isWholeToken(text string, token source.Span) bool {
	isJoiner := func(i int) bool {
		return 0 <= i && i < len(text) && strings.IndexByte("-/.", text[i]) >= 0
	}
	before, after := token.Start-1, token.End
	extendsLeft := scan.IsWord(text, before) || (isJoiner(before) && scan.IsWord(text, before-1))
	extendsRight := scan.IsWord(text, after) || (isJoiner(after) && scan.IsWord(text, after+1))
	hasSubpath := strings.HasPrefix(text[after:], "/") // api:/jobs/{id}
	return !extendsLeft && !extendsRight && !hasSubpath
}
