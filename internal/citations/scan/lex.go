package scan

import (
	"path"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/records/source"
)

// A syntax is enough of a language to tell comments from strings.
type syntax struct {
	line     []string    // what opens a comment to the end of the line
	blocks   [][2]string // comment delimiters
	long     [][2]string // delimiters of strings that may span lines
	raw      string      // the opening delimiter after which a backslash is plain text
	heredocs bool
	runes    bool // ' quotes one character, or nothing
}

var (
	slashes  = []string{"//"}
	hashes   = []string{"#"}
	starred  = [][2]string{{"/*", "*/"}}
	tripled  = [][2]string{{`"""`, `"""`}, {"'''", "'''"}}
	ticked   = [][2]string{{"`", "`"}}
	anything = syntax{line: []string{"#", "//"}, blocks: [][2]string{{"<!--", "-->"}}}

	syntaxes = func() map[string]syntax {
		byExt := map[string]syntax{}
		for list, s := range map[string]syntax{
			"go": {line: slashes, blocks: starred, long: ticked, raw: "`", runes: true},
			"rs": {line: slashes, blocks: starred, long: [][2]string{{`r##"`, `"##`}, {`r#"`, `"#`}, {`"`, `"`}}, raw: "r#", runes: true},

			"c h cc cpp cxx hpp m mm java kt kts scala cs swift zig": {line: slashes, blocks: starred, long: tripled[:1], runes: true},
			"js jsx mjs cjs ts tsx mts cts":                          {line: slashes, blocks: starred, long: ticked},
			"dart groovy gradle proto sol css scss less jsonc json5": {line: slashes, blocks: starred, long: tripled},
			"php tf hcl nix":                    {line: []string{"//", "#"}, blocks: starred},
			"py pyi toml ex exs jl bzl graphql": {line: hashes, long: tripled},
			"rb sh bash zsh bats pl":            {line: hashes, heredocs: true},
			"yaml yml r mk":                     {line: hashes},
			"ps1":                               {line: hashes, blocks: [][2]string{{"<#", "#>"}}},
			"sql lua hs elm":                    {line: []string{"--"}, blocks: starred},
			"clj cljs el lisp ini":              {line: []string{";", "#"}, runes: true},
			"erl tex":                           {line: []string{"%"}},
			"html xml vue svelte astro":         {line: slashes, blocks: [][2]string{{"<!--", "-->"}, {"/*", "*/"}}},
			"json jsonl ipynb csv":              {},
		} {
			for ext := range strings.FieldsSeq(list) {
				byExt["."+ext] = s
			}
		}
		return byExt
	}()
)

// tokens is where a file's comments and strings are. A docstring is a comment.
type tokens struct {
	comments markdown.Spans // with their delimiters
	strings  markdown.Spans // without them
}

// A lexer reads only as far as it is asked, since most citations are near the top.
type lexer struct {
	sync.Mutex
	tokens
	next int
}

// tokens returns those that begin at or before offset, and perhaps more.
func (f *File) tokens(offset int) tokens {
	l := &f.lexer
	l.Lock()
	defer l.Unlock()
	if l.next > offset {
		return l.tokens
	}
	ext := strings.ToLower(path.Ext(f.Path))
	s, known := syntaxes[ext]
	if !known {
		s = anything
	}
	text, starts, i := f.Text, s.starts(), l.next
	for end := min(offset+1, len(text)); i < end; i++ {
		if starts[text[i]] {
			i = s.token(&l.tokens, text, i, ext) - 1
		}
	}
	l.next = i
	return l.tokens
}

func (s syntax) starts() (set [256]bool) {
	set['"'], set['\''], set['<'] = true, true, s.heredocs
	for _, open := range s.line {
		set[open[0]] = true
	}
	for _, pairs := range [][][2]string{s.blocks, s.long} {
		for _, pair := range pairs {
			set[pair[0][0]] = true
		}
	}
	return set
}

// token reads any comment or string at text[i:], and returns where to go on.
func (s syntax) token(t *tokens, text string, i int, ext string) int {
	for _, pair := range s.blocks {
		if strings.HasPrefix(text[i:], pair[0]) {
			end := min(closing(text, i+len(pair[0]), pair[1], false)+len(pair[1]), len(text))
			t.comments = append(t.comments, source.Span{Start: i, End: end})
			return end
		}
	}
	for _, open := range s.line {
		if strings.HasPrefix(text[i:], open) && (i == 0 || open != "//" || text[i-1] != ':' || ext == ".go") { // not a bare URL
			end := source.LineEnd(text, i)
			t.comments = append(t.comments, source.Span{Start: i, End: end})
			return end
		}
	}
	for _, pair := range s.long {
		if strings.HasPrefix(text[i:], pair[0]) {
			start := i + len(pair[0])
			end := closing(text, start, pair[1], s.raw == "" || !strings.HasPrefix(pair[0], s.raw))
			after := min(end+len(pair[1]), len(text))
			if len(pair[0]) == 3 && (ext == ".py" || ext == ".pyi") && isDocstring(text, i) {
				t.comments = append(t.comments, source.Span{Start: i, End: after})
			} else {
				t.strings = append(t.strings, source.Span{Start: start, End: end})
			}
			return after
		}
	}
	if s.heredocs && text[i] == '<' {
		return t.heredoc(text, i)
	}
	if text[i] != '"' && text[i] != '\'' {
		return i + 1
	}
	limit := 1 << 16 // an unmatched quote must not cost a search of the whole file
	if s.runes && text[i] == '\'' {
		limit = len(`'\"'`)
	}
	for j := i + 1; j < min(len(text), i+limit) && text[j] != '\n'; j++ {
		switch text[j] {
		case text[i]:
			t.strings = append(t.strings, source.Span{Start: i + 1, End: j})
			return j + 1
		case '\\':
			j++
		}
	}
	return i + 1
}

var heredocOpener = lazy.Regexp(`^<<[-~]? ?['"]?([A-Za-z_]\w*)(?:$|[\s'";,.|>])`)

// heredoc reads any here-document that opens at text[i:], and returns where to go on.
func (t *tokens) heredoc(text string, i int) int {
	m := heredocOpener().FindStringSubmatch(text[i:min(len(text), i+80)])
	if m == nil || i > 0 && text[i-1] == '<' {
		return i + 1
	}
	start := min(source.LineEnd(text, i)+1, len(text))
	end := start
	for line := range strings.Lines(text[start:]) {
		if strings.TrimSpace(line) == m[1] {
			break
		}
		end += len(line)
	}
	t.strings = append(t.strings, source.Span{Start: start, End: end})
	return end
}

// closing returns the offset of the next delimiter, or len(text).
func closing(text string, from int, delimiter string, escapes bool) int {
	for {
		i := strings.Index(text[from:], delimiter)
		if i < 0 {
			return len(text)
		}
		before := text[from : from+i]
		if !escapes || (len(before)-len(strings.TrimRight(before, `\`)))%2 == 0 {
			return from + i
		}
		from += i + 1
	}
}

// isDocstring reports whether the string at i is a statement, not a value.
func isDocstring(text string, i int) bool {
	before := strings.TrimRight(strings.TrimSuffix(text[:i], "r"), " \t")
	if before != "" && !strings.HasSuffix(before, "\n") {
		return false
	}
	before = strings.TrimRight(before, " \t\n")
	return before == "" || !strings.ContainsAny(before[len(before)-1:], "([{,=+\\")
}
