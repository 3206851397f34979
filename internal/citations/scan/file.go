// Package scan finds what a text file says about records: ids, paths, links
// and waivers. It knows nothing of which records exist.
//
// One fast pass finds the few places in a file that are worth a closer look
// (marks.go). Ids, paths and waivers are then read at those places only.
package scan

import (
	"path"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/outline"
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

	// What the methods of the same names have worked out.
	known struct {
		fences, rustTestModules            lazy.Value[source.Spans]
		frontmatterEnd                     lazy.Value[int]
		linkDefinitions                    lazy.Value[map[string]string]
		paths                              lazy.Value[[]Path]
		waivers                            lazy.Value[[]Waiver]
		citeIgnoreLines, allowRetiredLines lazy.Value[map[int]bool]
	}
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
	return f
}

func (f *File) fences() source.Spans {
	return f.known.fences.Get(func() source.Spans { return outline.Fences(f.Text, 0) })
}

func (f *File) rustTestModules() source.Spans {
	return f.known.rustTestModules.Get(f.findRustTestModules)
}

func (f *File) linkDefinitions() map[string]string {
	return f.known.linkDefinitions.Get(f.readLinkDefinitions)
}

func (f *File) waivers() []Waiver { return f.known.waivers.Get(f.readWaivers) }

func (f *File) citeIgnoreLines() map[int]bool {
	return f.known.citeIgnoreLines.Get(f.findCiteIgnoreLines)
}

func (f *File) allowRetiredLines() map[int]bool {
	return f.known.allowRetiredLines.Get(f.findAllowRetiredLines)
}

func (f *File) frontmatterEnd() int { return f.known.frontmatterEnd.Get(f.findFrontmatterEnd) }

func (f *File) findFrontmatterEnd() int {
	front, _ := outline.Frontmatter(f.Text)
	return front.End
}
