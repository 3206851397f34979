// Package find reads the imports of one source file. It has a small scanner for each
// language, which works on the code with its comments and strings blanked out.
// What an import leads to is the business of package resolve.
package find

import (
	"strings"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/lang"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A Family is the languages whose files import each other.
type Family string

// The families.
const (
	Go     Family = "Go"
	Python Family = "Python"
	Script Family = "TypeScript and JavaScript"
	JVM    Family = "Java and Kotlin"
	CSharp Family = "C#"
	Rust   Family = "Rust"
)

// Families lists them all.
var Families = []Family{Go, Python, Script, JVM, CSharp, Rust}

type scanner struct {
	family Family
	scan   func(c *cursor)

	lastImport func(text string) int // if set, an offset beyond which no import starts
}

var scanners = map[*lang.Language]scanner{
	lang.Go:         {family: Go, scan: scanGo},
	lang.Python:     {family: Python, scan: scanPython, lastImport: lastPythonImport},
	lang.TypeScript: {family: Script, scan: scanScript, lastImport: lastScriptImport},
	lang.TSX:        {family: Script, scan: scanScript, lastImport: lastScriptImport},
	lang.JavaScript: {family: Script, scan: scanScript, lastImport: lastScriptImport},
	lang.Vue:        {family: Script, scan: scanComponent},
	lang.Svelte:     {family: Script, scan: scanComponent},
	lang.Astro:      {family: Script, scan: scanComponent},
	lang.Java:       {family: JVM, scan: scanJVM},
	lang.Kotlin:     {family: JVM, scan: scanJVM},
	lang.CSharp:     {family: CSharp, scan: scanCSharp},
	lang.Rust:       {family: Rust, scan: scanRust},
}

// FamilyOf returns the family of the file at a slash path, or "" if its imports are not read.
// It goes by the name alone, and so knows no script without an extension.
func FamilyOf(file string) Family { return FamilyFor(lang.Of(file)) }

// FamilyFor returns the family of a language, or "".
func FamilyFor(language *lang.Language) Family { return scanners[language].family }

// FamilyIn is [FamilyOf] for a file of a repository, which it reads if the name says nothing.
func FamilyIn(files *records.Source, file string) Family {
	if !lang.MayBeScript(file) || !files.Has(file) {
		return FamilyOf(file)
	}
	text, err := files.Read(file, disk.MaxSource)
	if err != nil {
		return ""
	}
	return FamilyFor(lang.OfText(file, text.Text))
}

// Separator returns what stands between the segments of an imported name.
func (f Family) Separator() string {
	switch f {
	case Go, Script:
		return "/"
	case Rust:
		return "::"
	}
	return "."
}

// ImportsTypes reports whether an import names a type or a namespace, and not a module's file.
func (f Family) ImportsTypes() bool { return f == JVM || f == CSharp }

// A File is what a scanner found.
type File struct {
	Imports []Import // in order
	Fault   *Fault   // why some may be missing

	// In Java, Kotlin and C#, an import names what a file declares, wherever the file is.
	Packages []string       // its package, or its namespaces
	Declares []Declaration  // what it adds to them
	Words    map[string]int // the first offset of each name that it has outside its imports

	AltersPath bool     // in Python, it changes sys.path
	Modules    []Module // in Rust, those that it declares
}

// An Import is one thing that a file imports. A statement that lists several modules makes
// several. So does Python's "from a import b, c", since b and c may be modules.
type Import struct {
	source.Span             // of the name, with any quotes
	Statement   source.Span // all of it, as far as the scanner read

	Name   string // as written, without spaces or a final *: "..db", "lodash/fp", "java.util.List", "crate::db::Pool"
	Member string // in Python, the b of "from a import b"
	Scope  string // the C# namespace, or the Rust modules within the file, that it stands in

	Wildcard  bool // it brings in all that Name holds, as "import a.*" and C#'s plain "using" do
	Global    bool // C#'s "global using"
	Inline    bool // it is no statement, but a chain in the code that may be a qualified name: java.util.List.of
	TypesOnly bool
	InTest    bool // it is in a test that stands beside the code

	Binds []Binding
}

// A Binding is a name that an import gives the file.
type Binding struct {
	Local string

	// Target is what Local stands for: "datetime.datetime", "std::fs::read". In a script, it is the module's
	// name, and then a dot and any member: "node:fs.readFile". A default import stands for the module.
	Target string
}

// A Declaration is a top-level type or function, or a C# extension method.
type Declaration struct{ Package, Name string }

// A Module is a "mod" item.
type Module struct {
	Name   string // from the file's own module: "tests::helpers"
	Path   string // of its #[path] attribute
	Inline bool   // its body follows in braces
	InTest bool
}

// A Fault is a place beyond which a file cannot be read.
type Fault struct {
	Offset int
	Why    string
}

// Imports scans the text of the file at a slash path. It reports no fault that cannot hide an import.
func Imports(file, text string) *File {
	src := lang.OfText(file, text).Read(text)
	last := len(text)
	if s := scanners[src.Language()]; s.lastImport != nil {
		last = s.lastImport(text)
	}
	return scan(file, text, src, last)
}

// ImportsIn is [Imports] for a caller that has the text's source already, and wants any fault in it.
func ImportsIn(file, text string, src *lang.Source) *File { return scan(file, text, src, len(text)) }

// scan takes an offset beyond which no import starts.
func scan(file, text string, src *lang.Source, last int) *File {
	s, isRead := scanners[src.Language()]
	found := &File{}
	if !isRead {
		return found
	}
	c := &cursor{name: file, text: text, source: src, found: found}
	if s.family != Go { // which has a parser
		c.code, found.Fault = codeThrough(src, last, len(text))
	}
	s.scan(c)
	return found
}

// codeThrough returns the code as far as the statement at an offset. Most of a file follows its imports,
// and not to lex that saves a quarter of the graph's cost.
func codeThrough(src *lang.Source, last, length int) (string, *Fault) {
	const margin = 100 // for what may follow on another line, as a module's name may
	// If that is in a literal, a stray quote may have turned the file inside out, which only its end can show.
	if _, isInLiteral := src.StringAt(last); !isInLiteral {
		if code := src.CodeThrough(last + margin); len(code) < length {
			return code, nil
		}
	}
	if offset, isOpen := src.Unclosed(); isOpen {
		return src.Code(), &Fault{Offset: offset, Why: "this comment or string is never closed"}
	}
	return src.Code(), nil
}

// lastIndex returns where a text last has a part whose sequel counts, or else 0.
func lastIndex(text, part string, counts func(rest string) bool) int {
	last := 0
	for pos := 0; ; pos += len(part) {
		i := strings.Index(text[pos:], part)
		if i < 0 {
			return last
		}
		if pos += i; counts(text[pos+len(part):]) {
			last = pos
		}
	}
}

// LastSegment returns the name that ends a chain.
func LastSegment(chain string) string { return chain[strings.LastIndexAny(chain, ".:")+1:] }
