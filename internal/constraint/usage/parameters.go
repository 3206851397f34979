package usage

// This file finds the parameters of Python's and a script's functions. One that has a banned name is not that thing.

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/imports/find"
	"github.com/adrvet/adrvet/records/source"
)

// A parameter is where a function declares a name, and the body in which the name means that.
type parameter struct {
	start int
	body  source.Span
}

// startsAtParameter reports whether a chain's first word declares a parameter, or refers to one.
func (f *File) startsAtParameter(c chain) bool {
	at := c.spans[0].Start
	return !c.isMember && slices.ContainsFunc(f.parameters()[c.words[0]], func(p parameter) bool {
		return p.start == at || (p.body.Start <= at && at < p.body.End)
	})
}

func (f *File) findParameters() map[string][]parameter {
	r := &functionReader{code: f.code, found: map[string][]parameter{}}
	switch f.family {
	case find.Python:
		r.pairBrackets()
		r.readPython()
	case find.Script:
		r.pairBrackets()
		r.readScript()
	}
	return r.found
}

// A functionReader reads code whose comments and strings are blank.
type functionReader struct {
	code    string
	closers map[int]int // by the offset of the bracket that opens
	found   map[string][]parameter
}

func (r *functionReader) pairBrackets() {
	r.closers = map[int]int{}
	var open []int
	for i := range len(r.code) {
		switch r.code[i] {
		case '(', '[', '{':
			open = append(open, i)
		case ')', ']', '}':
			if last := len(open) - 1; last >= 0 {
				r.closers[open[last]] = i
				open = open[:last]
			}
		}
	}
}

// next returns the offset of the first of some marks, or of a closing bracket, that is in no further brackets.
func (r *functionReader) next(from int, marks string) int {
	const mostSteps = 2000 // so that a=>b=>c=>… is not read again for each arrow
	for steps := 0; steps < mostSteps && from < len(r.code); steps++ {
		if strings.IndexByte(marks, r.code[from]) >= 0 || strings.IndexByte(")]}", r.code[from]) >= 0 {
			break
		}
		from = max(from, r.closers[from]) + 1
	}
	return from
}

var parameterName = lazy.Regexp(`^(?:[\s*.]|(?:private|protected|public|readonly)\s)*([\w$]+)\s*(?:$|[:=?])`)

// addList adds the parameters of a list, without its parentheses.
func (r *functionReader) addList(list, body source.Span) {
	for start := list.Start; start < list.End; {
		end := min(r.next(start, ","), list.End)
		if at := parameterName().FindStringSubmatchIndex(r.code[start:end]); at != nil {
			name := r.code[start+at[2] : start+at[3]]
			r.found[name] = append(r.found[name], parameter{start: start + at[2], body: body})
		}
		start = end + 1
	}
}

var (
	definition = lazy.Regexp(`(?m)^([ \t]*)(?:async +)?def +\w+ *(?:\[[^\n(]*\])?\(`)
	lambda     = lazy.Regexp(`\blambda\b`)
)

func (r *functionReader) readPython() {
	for _, at := range definition().FindAllStringSubmatchIndex(r.code, -1) {
		if end, isClosed := r.closers[at[1]-1]; isClosed {
			r.addList(source.Span{Start: at[1], End: end}, r.blockAfter(end+1, at[3]-at[2]))
		}
	}
	for _, at := range lambda().FindAllStringIndex(r.code, -1) {
		colon := r.next(at[1], ":")
		r.addList(source.Span{Start: at[1], End: colon}, source.Span{Start: colon, End: r.next(colon, ",\n")})
	}
}

// blockAfter returns the rest of a line, and the lines below it that are indented further than some width.
func (r *functionReader) blockAfter(start, width int) source.Span {
	end := r.next(start, "\n")
	for end < len(r.code) && r.code[end] == '\n' {
		rest := r.code[end+1:]
		code := strings.TrimLeft(rest, " \t")
		if isBlank := strings.HasPrefix(code, "\n"); !isBlank && len(rest)-len(code) <= width {
			break
		}
		end = r.next(end+1, "\n")
	}
	return source.Span{Start: start, End: end}
}

var (
	beforeBody    = lazy.Regexp(`^(?:: *\w[\w<>\[\]|., ]*)?\s*(?:\{|=>\s*)`) // with any type of the result
	loneParameter = lazy.Regexp(`([\w$]+)\s*=>\s*`)

	// These are followed by parentheses and a block, and declare nothing.
	conditionals = strings.Fields("await for if switch while with")
)

func (r *functionReader) readScript() {
	for open, end := range r.closers {
		if r.code[open] != '(' || slices.Contains(conditionals, find.LastWord(strings.TrimRight(r.code[:open], space))) {
			continue
		}
		if between := beforeBody().FindString(r.code[end+1:]); between != "" {
			body := end + 1 + len(strings.TrimSuffix(between, "{"))
			r.addList(source.Span{Start: open + 1, End: end}, r.bodyAt(body))
		}
	}
	for _, at := range loneParameter().FindAllStringSubmatchIndex(r.code, -1) {
		r.addList(source.Span{Start: at[2], End: at[3]}, r.bodyAt(at[1]))
	}
}

// bodyAt returns the block or the expression that starts at an offset of a script.
func (r *functionReader) bodyAt(start int) source.Span {
	if strings.HasPrefix(r.code[start:], "{") {
		return source.Span{Start: start, End: r.closers[start]}
	}
	return source.Span{Start: start, End: r.next(start, ",;\n")}
}
