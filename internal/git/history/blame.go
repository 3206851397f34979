package history

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/git"
)

// An origin is where a line was last written.
type origin struct {
	commit string // "" if it is not committed
	file   string // the file's path then, from the top of the work tree
	line   int    // its line then
	parent string // "COMMIT PATH" of the file before that commit; "" for a new file
}

// originOf returns the origin of a line of the work tree.
func (t *Twins) originOf(file string, line int) (origin, bool) {
	lines, known := t.blamed[file]
	if !known {
		lines = t.blame(file)
		t.blamed[file] = lines
	}
	isUntracked := lines != nil && len(lines) == 0
	if isUntracked {
		return origin{}, true
	}
	if line > len(lines) {
		return origin{}, false
	}
	return lines[line-1], true
}

// blame returns the origin of each line. The list is empty if git does not track the file, and nil if git fails.
func (t *Twins) blame(file string) []origin {
	tracked, ok := t.git("ls-files", "--", file)
	if !ok {
		return nil
	}
	if tracked == "" {
		return []origin{}
	}
	out, _ := t.git("blame", "--line-porcelain", "-w", "--no-textconv", "--ignore-revs-file=", "--", file)
	var lines []origin
	var o origin
	for text := range strings.Lines(out) {
		word, rest, _ := strings.Cut(strings.TrimSuffix(text, "\n"), " ")
		switch {
		case strings.HasPrefix(text, "\t"): // the line itself ends its entry
			lines = append(lines, o)
			o = origin{}
		case o.line == 0: // "COMMIT LINE-THEN LINE-NOW"
			if strings.Trim(word, "0") != "" {
				o.commit = word
			}
			then, _, _ := strings.Cut(rest, " ")
			o.line, _ = strconv.Atoi(then)
		case word == "previous":
			o.parent = rest
		case word == "filename":
			o.file = unquote(rest)
		}
	}
	for i := range lines {
		if lines[i].commit == "" {
			lines[i].file = file
		}
	}
	return lines
}

// "@@ -3,2 +3,4 @@"
var hunkHeader = lazy.Regexp(`^-\S+ \+(?P<start>\d+)(?:,(?P<count>\d+))? @@`)

// rewords reports whether a line took the place of one that had a number.
func (t *Twins) rewords(o origin, number string) bool {
	parent, oldFile, existed := strings.Cut(o.parent, " ")
	if !existed {
		return false
	}
	args := []string{"diff", "--unified=0", "--ignore-all-space", parent + ":" + unquote(oldFile)}
	if o.commit == "" {
		args = append(args, "--", o.file)
	} else {
		args = append(args, o.commit+":"+o.file, "--")
	}
	out, ok := t.git(args...)
	if !ok {
		return true
	}
	removesNumber := regexp.MustCompile(`(?m)^-(?:.*\D)?0*` + regexp.QuoteMeta(number) + `(?:\D|$)`)
	for _, hunk := range strings.Split(out, "\n@@ ")[1:] {
		header, body, _ := strings.Cut(hunk, "\n")
		if hunkHolds(header, o.line) && removesNumber.MatchString(body) {
			return true
		}
	}
	return false
}

func hunkHolds(header string, line int) bool {
	m := hunkHeader().FindStringSubmatch(header)
	if m == nil {
		return false
	}
	start, _ := strconv.Atoi(m[hunkHeader().SubexpIndex("start")])
	count, err := strconv.Atoi(m[hunkHeader().SubexpIndex("count")])
	if err != nil {
		count = 1 // which git leaves out
	}
	return start <= line && line < start+count
}

// rewrites knows which commits are copies, as a rebase makes them.
type rewrites struct {
	stamps    map[string]stamp    // by commit
	originals map[identity]string // the first commit of each identity that the reflog still has
}

// An identity is what a rebase keeps of a commit.
type identity struct {
	author, subject string
	written         int64
}

type stamp struct {
	identity
	committed int64
}

// readRewrites reads the commits that some heads descend from, and those that only a reflog keeps.
func (h *History) readRewrites(heads []string) (*rewrites, error) {
	const format = "--format=%H%x00%at%x00%ct%x00%ae%x00%s"
	current, err := h.git(slices.Concat([]string{"log", "-z", format}, heads, []string{"--"})...)
	if err != nil {
		return nil, err
	}
	// A reflog is newest first, so the last of an identity is its original.
	logged, err := h.git("log", "-z", format, "--walk-reflogs", "--all", "--")
	if err != nil {
		return nil, err
	}
	r := &rewrites{stamps: map[string]stamp{}, originals: map[identity]string{}}
	alike := map[identity]int{}
	for fields := range slices.Chunk(git.Fields(current), stampFields) {
		s := readStamp(fields)
		r.stamps[fields[0]] = s
		alike[s.identity]++
	}
	for fields := range slices.Chunk(git.Fields(logged), stampFields) {
		s := readStamp(fields)
		_, isCurrent := r.stamps[fields[0]]
		if !isCurrent && alike[s.identity] == 1 {
			r.originals[s.identity] = fields[0]
		}
	}
	return r, nil
}

const stampFields = 5

func readStamp(fields []string) stamp {
	if len(fields) < stampFields {
		return stamp{}
	}
	written, _ := strconv.ParseInt(fields[1], 10, 64)
	committed, _ := strconv.ParseInt(fields[2], 10, 64)
	return stamp{identity: identity{author: fields[3], subject: fields[4], written: written}, committed: committed}
}

// original returns the commit that one is a copy of, or else that commit itself.
func (r *rewrites) original(commit string) string {
	if first, ok := r.originals[r.stamps[commit].identity]; ok && commit != "" {
		return first
	}
	return commit
}

// together reports whether one rebase made two commits, to judge by their times: one
// author had written both before either was committed, and that was at one moment.
func (r *rewrites) together(a, b string) bool {
	const moment = 10 // seconds
	first, second := r.stamps[a], r.stamps[b]
	earlier, later := min(first.committed, second.committed), max(first.committed, second.committed)
	bothWereWritten := max(first.written, second.written) < earlier
	return b != "" && first.author == second.author && bothWereWritten && later-earlier <= moment
}
