package outline

import (
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/source"
)

var (
	linkTarget = pattern.New("`[^`]*`" + // code, which hides any link in it
		`|\]\(\s*<(?P<target>[^>]+)>` + // "[x](<a b.md>)"
		`|\]\(\s*(?P<target>(?:[^\s()]|\([^\s()]*\))+)` + // "[x](a.md)"
		`|^ {0,3}\[[^\]^][^\]]*\]:\s*<?(?P<target>[^\s>]+)` + // "[x]: a.md"
		`|\b(?:href|src)=["'](?P<target>[^"']+)` + // `<img src="a.png">`
		`|\b(?:link|xref|image|include)::?(?P<target>[^\s\[]+)\[`) // "xref:a.adoc[x]"

	// "https://example.com", "/a.md", "{{ site }}/a.md", or nothing.
	notRelative = pattern.New(`^(?:[a-zA-Z][\w+.-]*:|[/{$]|$)`)
)

// RelativeLinks returns the paths in a page's links and images that start from
// the page's own folder, without any fragment or query. Code is skipped.
func RelativeLinks(text string) source.Spans {
	var found source.Spans
	for _, line := range Prose(text, 0) {
		for _, m := range linkTarget.FindAll(line.Text) {
			target := m.Group("target")
			if i := strings.IndexAny(target, "#?"); i >= 0 {
				target = target[:i]
			}
			if notRelative.Matches(target) {
				continue
			}
			span, _ := m.GroupSpan("target")
			start := line.Start + span.Start
			found = append(found, source.Span{Start: start, End: start + len(target)})
		}
	}
	return found
}
