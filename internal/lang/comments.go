package lang

// This file holds the forms of comment that languages share.

import "strings"

var (
	slashes       = lineComment("//")
	slashStar     = blockComment("/*", "*/")
	markupComment = blockComment("<!--", "-->")

	// slashesOutsideURL is for a language in which url(https://example.com) needs no quotes.
	slashesOutsideURL = slashes.unless(func(before string) bool { return strings.HasSuffix(before, ":") })

	// hashOutsideWord is for a language in which $#, ${#list} and page#part are no comments.
	hashOutsideWord = lineComment("#").unless(func(before string) bool {
		return lastWord(before) != "" || endsWithAny(before, "${")
	})
)

// lineComment returns the form of a comment that ends with its line.
func lineComment(opener string) form {
	return form{open: opener, isComment: true, read: readRestOfLine}
}

func readRestOfLine(l *lexer) bool {
	start := l.pos
	l.pos = l.find("\n")
	l.addComment(start)
	return true
}

// blockComment returns the form of a comment that ends at the first closer.
func blockComment(opener, closer string) form {
	return form{open: opener, close: closer, isComment: true, read: func(l *lexer) bool {
		start := l.pos
		l.skip(opener)
		l.pos = l.find(closer)
		if !l.skip(closer) {
			l.leaveOpen(start)
		}
		l.addComment(start)
		return true
	}}
}

// nestedComment returns the form of a comment that may hold others.
func nestedComment(opener, closer string) form {
	return form{open: opener, close: closer, isComment: true, read: func(l *lexer) bool {
		start := l.pos
		l.skip(opener)
		depth := 1
		for depth > 0 && l.pos < len(l.text) {
			switch {
			case l.skip(closer):
				depth--
			case l.skip(opener):
				depth++
			default:
				l.pos++
			}
		}
		if depth > 0 {
			l.leaveOpen(start)
		}
		l.addComment(start)
		return true
	}}
}

// unless returns a form that does not open after some texts.
func (f form) unless(excluded func(before string) bool) form {
	read := f.read
	f.read = func(l *lexer) bool { return !excluded(l.before()) && read(l) }
	return f
}
