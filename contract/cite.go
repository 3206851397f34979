package contract

import (
	"regexp"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Cite is the settings under cite:.
type Cite struct {
	Foreign Words // names of other projects that have records
	exclude []*regexp.Regexp
}

// Excludes reports whether citations go unread in the file at path, which is
// relative to the folder that the log governs.
func (c Cite) Excludes(path string) bool {
	for _, re := range c.exclude {
		if re.MatchString(path) {
			return true
		}
	}
	return false
}

func (d decoder) cite(e entry) {
	d.object(e, keys{
		"placement": nil, "shipped": nil,
		"foreign": func(e entry) { d.Cite.Foreign = d.words(e) },
		"exclude": func(e entry) {
			for _, w := range d.paths(e) {
				re, err := regexp.Compile("^" + globToRegexp.Replace(regexp.QuoteMeta(w.Text)) + "(/|$)")
				if err != nil || !doublestar.ValidatePattern(w.Text) {
					d.errorf(w.Pos, "cite.exclude holds %q, which is not a valid glob", w.Text)
					continue
				}
				d.Cite.exclude = append(d.Cite.exclude, re)
			}
		},
	})
}

// In these globs * crosses folders, as adr/v1 logs expect, so doublestar cannot match them.
var globToRegexp = strings.NewReplacer(`\*\*/`, `(.*/)?`, `\*`, `.*`, `\?`, `.`, `\[!`, `[^`, `\[`, `[`, `\]`, `]`)
