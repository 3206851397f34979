// Package find reads the imports of one source file. It has a small scanner for each
// language, which works on the code with its comments and strings blanked out.
// What an import leads to is the business of package resolve.
package find

import (
	"strings"

	"github.com/adrvet/adrvet/internal/lang"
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
}

var scanners = map[*lang.Language]scanner{
	lang.Go:           {Go, scanGo},
	lang.Python:       {Python, scanPython},
	lang.TypeScript:   {Script, scanScript},
	lang.TSX:          {Script, scanScript},
	lang.JavaScript:   {Script, scanScript},
	lang.VueAndSvelte: {Script, scanComponent},
	lang.Astro:        {Script, scanComponent},
	lang.Java:         {JVM, scanJVM},
	lang.Kotlin:       {JVM, scanJVM},
	lang.CSharp:       {CSharp, scanCSharp},
	lang.Rust:         {Rust, scanRust},
}

// FamilyOf returns the family of the file at a slash path, or "" if its imports are not read.
func FamilyOf(file string) Family { return scanners[lang.Of(file)].family }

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

// Imports scans the text of the file at a slash path.
func Imports(file, text string) *File { return ImportsIn(file, text, lang.Of(file).Read(text)) }

// ImportsIn is [Imports] for a caller that has the text's source already.
func ImportsIn(file, text string, src *lang.Source) *File {
	s, isRead := scanners[lang.Of(file)]
	found := &File{}
	if !isRead {
		return found
	}
	c := &cursor{name: file, text: text, source: src, found: found}
	if s.family != Go { // which has a parser
		c.code = src.Code()
		if offset, isOpen := src.Unclosed(); isOpen {
			found.Fault = &Fault{Offset: offset, Why: "this comment or string is never closed"}
		}
	}
	s.scan(c)
	return found
}

// LastSegment returns the name that ends a chain.
func LastSegment(chain string) string { return chain[strings.LastIndexAny(chain, ".:")+1:] }
