// Package scan finds what a text file says about records: ids, paths, links
// and waivers. It knows nothing of which records exist.
//
// One fast pass finds the few places in a file that are worth a closer look
// (marks.go). Ids, paths and waivers are then read at those places only.
package scan

import (
	"path"
	"sync"

	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/source"
)

// A File is a text file, whose structure is worked out only when asked for.
// It is safe for concurrent use.
type File struct {
	*source.File
	Role  tree.Role
	Prose bool // it is a document, not code or data

	marks []int // where an id, a path or a waiver may be
	lexer lexer

	// Each of these is computed once, on first use.
	fences            func() markdown.Spans
	frontmatterEnd    func() int
	linkDefinitions   func() map[string]string
	rustTestModules   func() markdown.Spans
	waivers           func() []Waiver
	citeIgnoreLines   func() map[int]bool
	allowRetiredLines func() map[int]bool
}

// New prepares a file for scanning.
func New(src *source.File) *File { return newFile(src, findMarks(src.Text)) }

func newFile(src *source.File, marks []int) *File {
	f := &File{
		File:  src,
		Role:  tree.RoleOf(src.Path),
		Prose: tree.IsProse(src.Path) && path.Base(src.Path) != "CMakeLists.txt",
		marks: marks,
	}
	// A schema dump outlives the migrations that it was made from, and is then the only source.
	if path.Ext(f.Path) != ".sql" && isGenerated(f.Text) {
		f.Role |= tree.Generated
	}

	f.fences = sync.OnceValue(func() markdown.Spans { return markdown.Fences(f.Text, 0) })
	f.frontmatterEnd = sync.OnceValue(f.findFrontmatterEnd)
	f.linkDefinitions = sync.OnceValue(f.readLinkDefinitions)
	f.rustTestModules = sync.OnceValue(f.findRustTestModules)
	f.waivers = sync.OnceValue(f.readWaivers)
	f.citeIgnoreLines = sync.OnceValue(f.findCiteIgnoreLines)
	f.allowRetiredLines = sync.OnceValue(f.findAllowRetiredLines)
	return f
}

func (f *File) findFrontmatterEnd() int {
	front, _ := markdown.Frontmatter(f.Text)
	return front.End
}
