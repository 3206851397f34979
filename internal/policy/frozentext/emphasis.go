package frozentext

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// keepLiteralMarks finds each "*" and "_" of some prose that is no emphasis, as
// in "2 * 3", "max_size", "_id" and "*.go", and puts its stand-in in its place.
func keepLiteralMarks(data []byte) {
	for paragraph := range bytes.SplitSeq(data, []byte("\n\n")) {
		keepLiteral(paragraph, '*', literalStar)
		keepLiteral(paragraph, '_', literalUnderscore)
	}
}

// keepLiteral pairs the runs of one mark. Bold that is never closed is a slip, and still no text.
func keepLiteral(text []byte, mark, standIn byte) {
	var unclosed [][]byte
	var literal [][]byte
	inCode := false
	for start := 0; start < len(text); start++ {
		if text[start] == codeStart || text[start] == codeEnd {
			inCode = text[start] == codeStart
		}
		if text[start] != mark || inCode {
			continue
		}
		before, _ := utf8.DecodeLastRune(text[:start])
		if before == '\\' {
			literal = append(literal, text[start:start+1])
			continue
		}
		end := len(text) - len(bytes.TrimLeft(text[start:], string(mark)))
		after, _ := utf8.DecodeRune(text[end:])
		run := text[start:end]
		canOpen := end < len(text) && !unicode.IsSpace(after)
		canClose := start > 0 && !unicode.IsSpace(before)
		if mark == '_' {
			canOpen = canOpen && !isWordLetter(before)
			canClose = canClose && !isWordLetter(after)
		}

		switch inWord := isWordLetter(before) && isWordLetter(after); {
		case mark == '_' && inWord:
			literal = append(literal, run)
		case len(run)%2 == 0:
		case canClose && len(unclosed) > 0:
			unclosed = unclosed[:len(unclosed)-1]
		case canOpen:
			unclosed = append(unclosed, run)
		case len(run) == 1 && !opensLine(text, start): // there it is a bullet
			literal = append(literal, run)
		}
		start = end - 1
	}
	for _, run := range unclosed {
		if len(run) == 1 {
			literal = append(literal, run)
		}
	}
	for _, run := range literal {
		for i := range run {
			run[i] = standIn
		}
	}
}

// opensLine reports whether only indentation and the marks of a quotation precede an offset in its line.
func opensLine(text []byte, offset int) bool {
	before := bytes.TrimRight(text[:offset], " \t>")
	return len(before) == 0 || before[len(before)-1] == '\n'
}
