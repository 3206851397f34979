package tree

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/adrvet/adrvet/internal/files/disk"
)

// ignores is the .gitignore patterns in force in a folder, outermost first.
type ignores []pattern

// A pattern is one line of a .gitignore file.
type pattern struct {
	prefix  string // the folder of that file, as "docs/", or "" for the root
	glob    string // relative to prefix
	negated bool   // !keep.log
	dirOnly bool   // build/
}

// with returns the list and the patterns of one more file, which apply below dir.
func (list ignores) with(root, dir, file string) ignores {
	f, err := disk.Read(root, file, disk.MaxConfig)
	if err != nil {
		return list // as for git, a missing or unreadable list ignores nothing
	}
	list = slices.Clip(list) // sibling folders share the outer patterns
	for line := range strings.SplitSeq(f.Text, "\n") {
		if p, ok := parsePattern(dir, line); ok {
			list = append(list, p)
		}
	}
	return list
}

// Braces are alternatives to doublestar and plain text to git.
var literalBraces = strings.NewReplacer("{", `\{`, "}", `\}`)

// parsePattern reports false for a blank line or a comment.
func parsePattern(dir, line string) (pattern, bool) {
	if !strings.HasSuffix(line, `\ `) {
		line = strings.TrimRight(line, " ")
	}
	if line == "" || line[0] == '#' {
		return pattern{}, false
	}
	p := pattern{prefix: strings.TrimPrefix(dir+"/", "./")}
	line, p.negated = strings.CutPrefix(line, "!")
	line, p.dirOnly = strings.CutSuffix(line, "/")
	switch {
	case !strings.Contains(line, "/"): // *.log matches at any depth
		line = "**/" + line
	case strings.HasSuffix(line, "/**"): // build/** matches the contents, not the folder itself
		line += "/*"
	}
	p.glob = literalBraces.Replace(strings.TrimPrefix(line, "/"))
	return p, true
}

// match reports whether a path is ignored. The last pattern that matches decides.
func (list ignores) match(name string, isDir bool) bool {
	for _, p := range slices.Backward(list) {
		if p.dirOnly && !isDir {
			continue
		}
		if ok, _ := doublestar.Match(p.glob, strings.TrimPrefix(name, p.prefix)); ok {
			return !p.negated
		}
	}
	return false
}

// Ignored reports whether the repository's .gitignore files cover a path, which need not exist.
func Ignored(root, name string) bool {
	var list ignores
	dir := "."
	for part := range strings.SplitSeq(name, "/") {
		list = list.with(root, dir, path.Join(dir, ".gitignore"))
		dir = path.Join(dir, part)
		if list.match(dir, true) {
			return true
		}
	}
	return false
}
