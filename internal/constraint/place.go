package constraint

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/adrvet/adrvet/internal/files/tree"
)

// A Place is a path or a glob. A folder includes all that is below it.
type Place struct {
	Text string // as written
	Base string // the folder or file, from the root, that holds all that it covers

	glob  string    // what follows Base; "" for a plain path
	word  string    // some plain text that every match of the glob holds
	roles tree.Role // those that it names, as "tests" and "**/*_test.go" name tests
}

// NewPlace reads a place that is written from the folder root.
func NewPlace(root, text string) (Place, error) {
	const mostAlternatives = 4 // matching takes exponential time in them
	// "internal/..." is how Go spells a folder and all below it.
	written := path.Clean(strings.TrimSuffix(text, "/..."))
	switch {
	case text == "":
		return Place{}, errors.New("a place cannot be empty")
	case path.IsAbs(written):
		return Place{}, fmt.Errorf("%s is absolute; write a place from the folder that the log governs", text)
	case !doublestar.ValidatePattern(written):
		return Place{}, fmt.Errorf("%s is not a valid glob", text)
	case strings.Count(written, "{") > mostAlternatives:
		return Place{}, fmt.Errorf("%s has more than the limit of %d {} groups", text, mostAlternatives)
	}

	segments := strings.Split(written, "/")
	plain := slices.IndexFunc(segments, func(segment string) bool { return strings.ContainsAny(segment, `*?[{\`) })
	if plain < 0 {
		plain = len(segments)
	}
	p := Place{
		Text:  text,
		Base:  path.Join(root, path.Join(segments[:plain]...)),
		glob:  path.Join(segments[plain:]...),
		roles: tree.RoleOf(written) | tree.FolderRole(written),
	}
	p.word = longestPlain(p.glob)
	if tree.Within(p.Base, "..") {
		return Place{}, fmt.Errorf("%s is outside the repository", text)
	}
	return p, nil
}

// longestPlain returns a glob's longest run of plain characters, outside any braces or brackets.
func longestPlain(glob string) string {
	if first := strings.IndexAny(glob, `{[\`); first >= 0 {
		glob = glob[:first]
	}
	runs := strings.FieldsFunc(glob, func(r rune) bool { return strings.ContainsRune("*?/", r) })
	return slices.MaxFunc(append(runs, ""), func(a, b string) int { return len(a) - len(b) })
}

// Glob returns what follows the place's Base, or "" for a plain path.
func (p Place) Glob() string { return p.glob }

func (p Place) String() string { return p.Text }

// Covers reports whether a path, from the root, is in the place. It need not exist.
func (p Place) Covers(file string) bool {
	_, ok := p.Match(file)
	return ok
}

// Match returns the outermost folder or file that the place names and that holds a path.
func (p Place) Match(file string) (matched string, ok bool) {
	if !tree.Within(file, p.Base) {
		return "", false
	}
	if p.glob == "" {
		return p.Base, true
	}
	rest := from(p.Base, file)
	if !strings.Contains(rest, p.word) {
		return "", false // without the cost of the glob
	}
	if tree.Within(rest, p.glob) { // taken literally, as app/[id] must be
		return path.Join(p.Base, p.glob), true
	}
	// To match **/*.py against one segment at a time saves a tenth of a line about all such files.
	glob, isBySegment := p.glob, false
	if last, ok := strings.CutPrefix(p.glob, "**/"); ok && !strings.Contains(last, "/") && !strings.Contains(last, "**") {
		glob, isBySegment = last, true
	}
	for start, end := 0, 1; end <= len(rest); end++ {
		if end < len(rest) && rest[end] != '/' {
			continue
		}
		if isBySegment {
			start = strings.LastIndexByte(rest[:end], '/') + 1
		}
		if doublestar.MatchUnvalidated(glob, rest[start:end]) {
			return path.Join(p.Base, rest[:end]), true
		}
	}
	return "", false
}

// HasAny reports whether one of a sorted list of files is in the place, and passes a test.
func (p Place) HasAny(all []string, test func(file string) bool) bool {
	return slices.ContainsFunc(p.atBase(all), func(file string) bool { return p.Covers(file) && test(file) })
}

// atBase returns those of a sorted list of files that are the place's base, or lie below it.
func (p Place) atBase(all []string) []string {
	if i, isFile := slices.BinarySearch(all, p.Base); isFile && p.glob == "" {
		return all[i : i+1]
	}
	return tree.Below(all, p.Base)
}

// Files returns those of a sorted list of files that are in the place. The caller must not alter the result.
func (p Place) Files(all []string) []string {
	below := p.atBase(all)
	if p.glob == "" {
		return below
	}
	var files []string
	for _, file := range below {
		if p.Covers(file) {
			files = append(files, file)
		}
	}
	return files
}

// from returns a path as it is written from a folder that holds it.
func from(dir, file string) string {
	if dir == "." {
		return file
	}
	return strings.TrimPrefix(strings.TrimPrefix(file, dir), "/")
}
