package usage

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/imports/find"
	"github.com/adrvet/adrvet/internal/lang"
)

// This file tells a name that the code gives to something from one that it uses.

var (
	declarers = strings.Fields("class def enum fn fun func function interface mod namespace package struct trait")

	// These declare a variable in a script or in Kotlin.
	variableDeclarers = strings.Fields("const let val var")

	// In a script, these may stand before a method's name.
	modifiers = strings.Fields("abstract async get override private protected public readonly set static")

	// These are followed by parentheses and a block, as a method's name is.
	statements = strings.Fields("catch fixed for foreach if lock switch synchronized try using while with")

	// In Java and C#, any other word before "name(" is the type that a method returns.
	wordsBeforeValue = strings.Fields(`
		and assert await by case default do else equals in into is new not on or orderby out ref return
		select throw when where yield`)
)

// onlyNames reports whether a chain that has just been read gives something a name, and so uses nothing.
func (c *cutter) onlyNames(before string, found chain) bool {
	keyword := find.LastWord(before)
	if strings.Contains(c.code[len(before):found.spans[0].Start], "\n") {
		keyword = "" // it may end another statement
	}
	switch hasVariables := c.family == find.Script || c.language == lang.Kotlin; {
	case slices.Contains(declarers, keyword) || (hasVariables && slices.Contains(variableDeclarers, keyword)):
		return len(found.words) == 1 || keyword == "package" || keyword == "namespace" || keyword == "fun"
	case len(found.words) > 1 || found.isMember || before == "" || slices.Contains(statements, found.words[0]):
		return false
	}

	ahead := *c
	last := before[len(before)-1]
	switch c.language {
	case lang.Python: // run(eval=True)
		return (last == '(' || last == ',') && ahead.take("=") && !ahead.take("=")
	case lang.Java, lang.CSharp:
		return ahead.declaresMember(before, keyword)
	}
	return c.family == find.Script && ahead.declaresInScript(last, keyword, found)
}

// declaresMember reports whether a name in Java or C#, which the cutter has just passed, is a method's or a property's.
func (c *cutter) declaresMember(before, keyword string) bool {
	if c.language == lang.CSharp && c.take("{") {
		return c.take("get;") || c.take("get ") || c.take("init;")
	}
	c.skipTypeArguments()
	if !c.skipParameters() {
		return false
	}
	if keyword != "" {
		return !slices.Contains(wordsBeforeValue, keyword)
	}
	followsType := endsInType().MatchString(before[max(0, len(before)-2):]) // List<int>, int[] or int?
	switch {
	case strings.HasSuffix(before, "@"): // an annotation
		return false
	case c.take("{"):
		return true
	}
	return followsType && (c.take("=>") || c.take("throws "))
}

var endsInType = lazy.Regexp(`[\w>\]][>?]|\[\]`)

// declaresInScript reports whether a name that the cutter has just passed is a key, a typed parameter or a method's.
func (c *cutter) declaresInScript(last byte, keyword string, found chain) bool {
	startsMember := strings.IndexByte("{};,", last) >= 0 || slices.Contains(modifiers, keyword)
	if rest := c.code[c.pos:]; strings.HasPrefix(rest, "?:") || c.take(":") { // { eval: true }
		start := found.spans[0].Start
		startsLine := strings.HasSuffix(strings.TrimRight(c.code[:start], " \t"), "\n")
		followsType := find.IsWord(last) || strings.IndexByte(`]>"'`, last) >= 0 // in an interface with no semicolons
		return startsMember || last == '(' || (startsLine && followsType && rest[0] != ' ' && rest[0] != '\n')
	}
	return startsMember && c.skipParameters() && (c.take("{") || c.take(":"))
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
