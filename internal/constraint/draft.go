package constraint

import (
	"errors"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records"
)

// Draft reads a line that is in no record, as if it stood in a proposed record of a log.
// Its position has no file, and the given number as its line.
func (s *Set) Draft(log *records.Log, number int, line string) (*Constraint, error) {
	line = strings.TrimSpace(line)
	if strings.Contains(line, "\n") {
		return nil, errors.New("this is several lines; give each by itself")
	}
	c, f := parseLine(log.Root, line)
	switch {
	case f != nil:
		return nil, errors.New(f.message)
	case c == nil:
		return nil, errors.New("this line has no constraint")
	}
	c.Record = &records.Record{Name: records.Name{ID: "a draft"}, Log: log, Status: records.Proposed}
	c.Pos = token.Position{Line: number, Column: 1}
	c.End = token.Position{Line: number, Column: 1 + len(c.Text), Offset: len(c.Text)}
	s.adopt(c)
	return c, nil
}

// plainWord matches what stands for itself wherever a line has a name or a path.
var plainWord = lazy.Regexp(`^[\w@.*][\w@./:*+-]*$`)

// Quote writes a name or a path so that a line reads it as one, and never as a keyword, a list or a comment.
func Quote(word string) string {
	isKeyword := slices.Contains(keywords, word) || slices.Contains(mistakenForIn, word) ||
		slices.Contains([]string{"each", "without", "nothing"}, word)
	if plainWord().MatchString(word) && !isKeyword {
		return word
	}
	return strconv.Quote(word)
}
