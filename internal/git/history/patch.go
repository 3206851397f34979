package history

import (
	"bufio"
	"errors"
	"io"
	"strconv"
	"strings"
)

// A LineVisitor is asked about each file that a commit edits. It returns what to
// call with each line that was added or removed, or nil to pass over the file.
// The line's bytes are valid only during the call.
type LineVisitor func(c *Commit, file FileChange) func(line []byte, added bool)

const (
	commitMark  = "commit " // opens the line that git log is told to print for each commit
	longestLine = 64 << 10  // the rest of a longer one is dropped
)

// A patchReader reads the output of git log or git diff, given patchFlags.
type patchReader struct {
	visit    LineVisitor
	progress func(done int) // may be nil

	commits []*Commit
	inHunks bool // past the file's header, in which "--- a" is no removed line
	onLine  func(line []byte, added bool)
}

func (p *patchReader) begin(id string) {
	if p.progress != nil {
		p.progress(len(p.commits))
	}
	p.commits = append(p.commits, &Commit{ID: id})
	p.inHunks = false
}

func (p *patchReader) read(in *bufio.Reader) error {
	continued := false
	for {
		line, isPrefix, err := in.ReadLine()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if !continued && len(line) > 0 {
			p.line(line)
		}
		continued = isPrefix
	}
}

func (p *patchReader) line(line []byte) {
	isChange := line[0] == '+' || line[0] == '-'
	switch {
	case p.inHunks && isChange:
		if p.onLine != nil {
			p.onLine(line[1:], line[0] == '+')
		}
	case p.inHunks && line[0] == '@':
		// Another hunk of the same file.
	default:
		p.header(string(line))
	}
}

func (p *patchReader) header(line string) {
	if id, ok := strings.CutPrefix(line, commitMark); ok {
		p.begin(id)
		return
	}
	if len(p.commits) == 0 {
		return
	}
	commit := p.commits[len(p.commits)-1]
	if names, ok := strings.CutPrefix(line, "diff --git "); ok {
		// The name stands twice, unless "rename" lines follow to give both.
		name := unquote(names[:len(names)/2])
		commit.Files = append(commit.Files, FileChange{From: name, To: name})
		p.inHunks = false
		return
	}
	if len(commit.Files) == 0 {
		return
	}
	file := &commit.Files[len(commit.Files)-1]
	switch {
	case strings.HasPrefix(line, "new file mode "):
		file.From = ""
	case strings.HasPrefix(line, "deleted file mode "):
		file.To = ""
	case strings.HasPrefix(line, "rename from "):
		file.From = unquote(strings.TrimPrefix(line, "rename from "))
	case strings.HasPrefix(line, "rename to "):
		file.To = unquote(strings.TrimPrefix(line, "rename to "))
	case strings.HasPrefix(line, "@@ "):
		p.inHunks = true
		p.onLine = p.visit(commit, *file)
	}
}

// unquote reads a name as git prints it: plain, or quoted like "caf\303\251.go".
func unquote(name string) string {
	if !strings.HasPrefix(name, `"`) {
		return name
	}
	if plain, err := strconv.Unquote(name); err == nil {
		return plain
	}
	return name
}
