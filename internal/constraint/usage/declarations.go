package usage

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/imports/find"
	"github.com/adrvet/adrvet/internal/lang"
)

// This file tells a name that the code gives to something from one that it uses.

var (
	declarers = strings.Fields("class def enum fn fun func function interface mod namespace package struct trait")

	// In a script, these may stand before a method's name.
	modifiers = strings.Fields("abstract async get override private protected public set static")

	// These are followed by parentheses and a block, as a method's name is.
	statements = strings.Fields("catch fixed for foreach if lock switch synchronized try using while with")

	// In Java and C#, any other word before "name(" is the type that a method returns.
	wordsBeforeValue = strings.Fields(`
		and assert await by case default do else equals in into is new not on or orderby out ref return
		select throw when where yield`)
)

// onlyNames reports whether a chain that has just been read gives something a name, and so uses nothing.
func (c *cutter) onlyNames(before string, found chain) bool {
	keyword := lastWord(before)
	if strings.Contains(c.code[len(before):found.spans[0].Start], "\n") {
		keyword = "" // it may end another statement
	}
	switch {
	case slices.Contains(declarers, keyword):
		return len(found.words) == 1 || keyword == "package" || keyword == "namespace"
	case len(found.words) > 1 || found.isMember || before == "" || slices.Contains(statements, found.words[0]):
		return false
	}

	ahead := *c
	last := before[len(before)-1]
	switch c.language {
	case lang.Python: // run(eval=True)
		return (last == '(' || last == ',') && ahead.take("=") && !ahead.take("=")
	case lang.Java, lang.CSharp:
		followsType := keyword != "" && !slices.Contains(wordsBeforeValue, keyword)
		return ahead.skipParameters() && (followsType || (keyword == "" && last != '@' && ahead.take("{")))
	}
	if c.family != find.Script {
		return false
	}
	if ahead.take(":") { // { eval: true }
		return last == '{' || last == ','
	}
	startsMember := strings.IndexByte("{};,", last) >= 0 || slices.Contains(modifiers, keyword)
	return startsMember && ahead.skipParameters() && (ahead.take("{") || ahead.take(":"))
}

// skipParameters moves past a list in parentheses, if one is next.
func (c *cutter) skipParameters() bool {
	const longest = 1000
	if !c.take("(") {
		return false
	}
	depth := 1
	for end := min(len(c.code), c.pos+longest); depth > 0 && c.pos < end; c.pos++ {
		switch c.code[c.pos] {
		case '(':
			depth++
		case ')':
			depth--
		}
	}
	return depth == 0
}

func lastWord(code string) string {
	start := len(code)
	for start > 0 && isWord(code[start-1]) {
		start--
	}
	return code[start:]
}
