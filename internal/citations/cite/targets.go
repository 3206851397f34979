package cite

import (
	"regexp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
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

func (r *Resolver) targets(f *File) []TargetUse {
	if f.Role.Has(tree.Dated) || !slices.ContainsFunc(r.repo.MayRetire(), func(t records.Target) bool { return strings.Contains(f.Text, t.Name) }) {
		return nil
	}
	var uses []TargetUse
	for _, log := range f.Logs {
		for _, t := range log.Retired() {
			for _, offset := range mentions(f.File, t, log.Config.Surface(t.Surface).Pattern.Text) {
				if f.Speaks(offset) {
					uses = append(uses, TargetUse{t, offset})
				}
			}
		}
	}
	return uses
}

// mentions finds a target's full token, and either its surface's pattern or a string that is just its name.
func mentions(f *scan.File, t records.Target, pattern string) []int {
	var offsets []int
	var matches markdown.Spans
	if re, err := regexp.Compile(strings.ReplaceAll(pattern, "{name}", regexp.QuoteMeta(t.Name))); pattern != "" && err == nil {
		for _, m := range re.FindAllStringIndex(f.Text, -1) {
			offsets, matches = append(offsets, m[0]), append(matches, source.Span{Start: m[0], End: m[1]})
		}
	}
	scan.Occurrences(f.Text, t.Name, func(at int) {
		end := at + len(t.Name)
		token := at - len(t.Surface) - 1
		switch literal, quoted := f.StringAt(at); {
		case matches.Has(at):
		case token >= 0 && f.Text[token:at] == t.Surface+":" && !continues(f.Text, token-1, -1) && !continues(f.Text, end, 1):
			offsets = append(offsets, token)
		case pattern == "" && quoted && spells(f.Text[literal.Start:literal.End], t.Name):
			offsets = append(offsets, at)
		}
	})
	return offsets
}

// spells reports whether a string is a name, perhaps after an HTTP method. A plain word could mean anything.
func spells(literal, name string) bool {
	return !plainWord().MatchString(name) && (literal == name || httpMethod().ReplaceAllString(literal, "") == name)
}

// continues reports whether a name goes on at i, as cli:ingest does in cli:ingest-batch.
func continues(text string, i, step int) bool {
	return scan.IsWord(text, i) || i >= 0 && i < len(text) && strings.ContainsAny(text[i:i+1], "-/.") && (scan.IsWord(text, i+step) || text[i] == '/' && step > 0)
}
