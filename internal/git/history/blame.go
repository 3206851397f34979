package history

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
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
	out, _ := t.git("blame", "--line-porcelain", "-w", "--no-textconv", "--no-ignore-revs-file", "--", file)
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

// hunkHolds reports whether a line is among the new ones of a header such as "-3,2 +3,4 @@".
func hunkHolds(header string, line int) bool {
	_, added, _ := strings.Cut(header, " +")
	start, count := 0, 1 // git leaves out a count of 1
	_, _ = fmt.Sscanf(added, "%d,%d", &start, &count)
	return start <= line && line < start+count
}
