package find

import (
	"errors"
	"go/parser"
	goscanner "go/scanner"
	"go/token"
	"strconv"

	"github.com/adrvet/adrvet/records/source"
)

// scanGo reads the imports whatever the file's build tags. It binds no names, since only types tell them.
func scanGo(c *cursor) {
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, c.name, c.text, parser.ImportsOnly|parser.SkipObjectResolution)
	if faults, ok := errors.AsType[goscanner.ErrorList](err); ok {
		c.found.Fault = &Fault{Offset: faults[0].Pos.Offset, Why: faults[0].Msg}
	}
	for _, spec := range syntax.Imports {
		if name, err := strconv.Unquote(spec.Path.Value); err == nil {
			start := fset.PositionFor(spec.Path.Pos(), false).Offset
			c.add(start, Import{Name: name, Span: source.Span{Start: start, End: start + len(spec.Path.Value)}})
		}
	}
}
