package markdown

import (
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records/source"
)

var (
	linkTarget = lazy.Regexp("`[^`]*`|" + `\]\(\s*<([^>]+)>|\]\(\s*((?:[^\s()]|\([^\s()]*\))+)|^ {0,3}\[[^\]^][^\]]*\]:\s*<?([^\s>]+)` +
		`|\b(?:href|src)=["']([^"']+)|\b(?:link|xref|image|include)::?([^\s\[]+)\[`)
	notRelative = lazy.Regexp(`^(?:[a-zA-Z][\w+.-]*:|[/{$]|$)`)
)

// RelativeLinks returns the paths in a page's links and images that start from
// the page's own folder, without any fragment or query. Code is skipped.
func RelativeLinks(text string) Spans {
	var found Spans
	for _, line := range Prose(text, 0) {
		for _, m := range linkTarget().FindAllStringSubmatchIndex(line.Text, -1) {
			for group := 2; group < len(m); group += 2 {
				if m[group] < 0 {
					continue
				}
				target := line.Text[m[group]:m[group+1]]
				if i := strings.IndexAny(target, "#?"); i >= 0 {
					target = target[:i]
				}
				if !notRelative().MatchString(target) {
					found = append(found, source.Span{Start: line.Start + m[group], End: line.Start + m[group] + len(target)})
				}
			}
		}
	}
	return found
}
