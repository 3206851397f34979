package constraint

// This file reads the names that any language may have. Go's own are in gonames.go.

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// isName reports whether some language could import a text, or some manifest could name it.
func isName(text string) bool {
	isForeign := func(r rune) bool { return !isWordPart(r) && !strings.ContainsRune("-./:@#~*+", r) }
	hasLooseEnd := strings.HasPrefix(text, "/") || strings.HasPrefix(text, "-") || strings.TrimRight(text, "./:") != text
	return text != "" && !hasLooseEnd && !strings.ContainsFunc(text, isForeign)
}

func isWordPart(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '$'
}

func newModule(root, text string, version Bound) (Package, error) {
	name, pinned, hasPin := strings.Cut(strings.TrimPrefix(text, "@"), "@")
	if parts := strings.Split(text, ":"); len(parts) == 3 { // Gradle's group:artifact:version
		name, pinned, hasPin = parts[0]+":"+parts[1], parts[2], true
	} else if strings.HasPrefix(text, "@") {
		name = "@" + name
	}
	if hasPin {
		return Package{}, fmt.Errorf("%s names a version; write %s = %s, or use >= or <", text, name, pinned)
	}
	if !isLocal(text) && !isName(strings.TrimSuffix(text, "/...")) {
		return Package{}, fmt.Errorf("%s is not the name of a module; write any version after >=, < or =", text)
	}
	pkg, err := newPackage(root, text)
	pkg.Version = version
	return pkg, err
}

// A Chain is a name in the code of a language other than Go: "eval", "console.log", "std::process::exit".
// It may start at what is imported: "node:fs.readFileSync", "./src/db.connect".
type Chain struct {
	Text  string   // as written
	From  Package  // what it starts at, if that is no plain name; otherwise Text is ""
	Words []string // none if only Go can have such a name
}

func newChain(root, text string) (chain Chain, ok bool) {
	chain = Chain{Text: text}
	dir, last := path.Split(strings.NewReplacer("::", ".", "()", "").Replace(text))
	if dir == "" {
		last = strings.TrimPrefix(last, "@") // an annotation or a decorator
	}
	words := strings.Split(strings.TrimSuffix(last, "!"), ".") // Rust's println! is a name too
	if dir != "" || !isWord(words[0]) {
		from, err := newPackage(root, dir+words[0])
		if err != nil || from.Below || strings.Contains(text, "*") {
			return chain, false
		}
		chain.From, words = from, words[1:]
	}
	if len(words) == 0 || slices.ContainsFunc(words, func(word string) bool { return !isWord(word) }) {
		return Chain{Text: text}, false
	}
	chain.Words = words
	return chain, true
}

func isWord(text string) bool {
	return text != "" && !unicode.IsDigit(rune(text[0])) && strings.TrimFunc(text, isWordPart) == ""
}

func (c Chain) String() string { return c.Text }

// A Key is the path of a setting, and what its value is compared with.
type Key struct {
	Text     string // the path, as written
	Segments []Segment
	Value    Bound
}

// A Segment is one step in the path of a setting.
type Segment struct {
	Name string
	Any  bool // it is "*"
}

func newKey(text string, value Bound) (Key, error) {
	key := Key{Text: text, Value: value}
	malformed := fmt.Errorf(`%s is not a key such as package.edition, services.*.image or scripts."test.unit"`, text)
	for rest, more := text, true; more; {
		var segment Segment
		if quoted, err := strconv.QuotedPrefix(rest); err == nil {
			segment.Name = Unquote(quoted)
			if rest, more = strings.CutPrefix(rest[len(quoted):], "."); !more && rest != "" {
				return key, malformed
			}
		} else {
			segment.Name, rest, more = strings.Cut(rest, ".")
			segment.Any = segment.Name == "*"
			if segment.Name == "" || (!segment.Any && strings.ContainsAny(segment.Name, "*[]{}\"`\\!")) {
				return key, malformed
			}
		}
		key.Segments = append(key.Segments, segment)
	}
	return key, nil
}

func (k Key) String() string { return k.Text + k.Value.String() }
