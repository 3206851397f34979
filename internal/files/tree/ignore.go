package tree

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/adrvet/adrvet/internal/files/disk"
)

// ignores is the .gitignore patterns in force in a folder, outermost first.
type ignores []pattern

type pattern struct {
	prefix, glob     string
	negated, dirOnly bool
}

// Braces are alternatives to doublestar and plain text to git.
var literalBraces = strings.NewReplacer("{", `\{`, "}", `\}`)

func (list ignores) with(root, dir, file string) ignores {
	f, err := disk.Read(root, file, disk.MaxConfig)
	if err != nil {
		return list // as for git, a missing or unreadable list ignores nothing
	}
	list = slices.Clip(list)
	for line := range strings.SplitSeq(f.Text, "\n") {
		if !strings.HasSuffix(line, `\ `) {
			line = strings.TrimRight(line, " ")
		}
		if line == "" || line[0] == '#' {
			continue
		}
		p := pattern{prefix: strings.TrimPrefix(dir+"/", "./")}
		line, p.negated = strings.CutPrefix(line, "!")
		line, p.dirOnly = strings.CutSuffix(line, "/")
		if !strings.Contains(line, "/") {
			line = "**/" + line
		} else if strings.HasSuffix(line, "/**") {
			line += "/*" // the contents, not the folder itself
		}
		p.glob = literalBraces.Replace(strings.TrimPrefix(line, "/"))
		list = append(list, p)
	}
	return list
}

func (list ignores) match(name string, isDir bool) bool {
	for _, p := range slices.Backward(list) {
		if isDir || !p.dirOnly {
			if ok, _ := doublestar.Match(p.glob, strings.TrimPrefix(name, p.prefix)); ok {
				return !p.negated
			}
		}
	}
	return false
}
