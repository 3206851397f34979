package status

import (
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
)

// command returns a line that runs adrvet on the same logs.
func (s *survey) command(args ...string) string {
	words := []string{"adrvet"}
	for _, arg := range args {
		words = append(words, shellWord(arg))
	}
	for _, dir := range s.ws.LogDirs {
		words = append(words, "--dir", shellWord(dir))
	}
	return strings.Join(words, " ")
}

// plainWord matches what no shell gives a meaning: "docs/adr/0007-x.md", but not "a b" or "$x".
var plainWord = lazy.Regexp(`^[\w./-]+$`)

func shellWord(word string) string {
	if plainWord().MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// name returns the shortest argument that means a record, and no other, from the working directory.
func (s *survey) name(r *records.Record) string {
	for _, name := range []string{r.Number, r.ID} {
		found, _ := s.ws.Find(s.snap.Repo(), name) // a name that fails is not the one
		if found == r && !strings.HasPrefix(name, "-") {
			return name
		}
	}
	return s.path(r.Path)
}

// path returns a path from the root as an argument.
func (s *survey) path(file string) string {
	relative := tree.SeenFrom(s.ws.Dir, s.snap.Root, file)
	if strings.HasPrefix(relative, "-") {
		return "./" + relative
	}
	return relative
}
