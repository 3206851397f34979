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
	"github.com/adrvet/adrvet/internal/lang"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// A File is a text file, whose structure is worked out only when asked for.
// It is safe for concurrent use.
type File struct {
	*source.File
	Role  tree.Role
	Prose bool // it is a document, not code or data

	marks []int // where an id, a path or a waiver may be

	// What the methods of the same names have worked out.
	known struct {
		outline                            lazy.Value[*outline.Page]
		earliestFence                      lazy.Value[int]
		code                               lazy.Value[*lang.Source]
		linkDefinitions                    lazy.Value[map[string]string]
		paths                              lazy.Value[[]Path]
		waivers                            lazy.Value[[]Waiver]
		citeIgnoreLines, allowRetiredLines lazy.Value[map[int]bool]
	}
}

// New prepares a file for scanning.
func New(src *source.File) *File {
	f := &File{
		File:  src,
		Role:  tree.RoleOf(src.Path),
		Prose: tree.IsProse(src.Path) && path.Base(src.Path) != "CMakeLists.txt",
		marks: findMarks(src.Text),
	}
	// A schema dump outlives the migrations that it was made from, and is then the only source.
	if path.Ext(f.Path) != ".sql" && isGenerated(f.Path, f.Text) {
		f.Role |= tree.Generated
	}
	return f
}

// Outline returns the structure of a document.
func (f *File) Outline() *outline.Page {
	return f.known.outline.Get(func() *outline.Page { return outline.Read(f.Path, f.Text) })
}

// InFence reports whether an offset of a document is in fenced code.
// Most citations stand above any fence, and then the page needs no parse.
func (f *File) InFence(offset int) bool {
	earliest := f.known.earliestFence.Get(func() int { return outline.FormatOf(f.Path).EarliestFence(f.Text) })
	return offset >= earliest && f.Outline().InFence(offset)
}

func (f *File) code() *lang.Source {
	return f.known.code.Get(func() *lang.Source { return lang.Of(f.Path).Read(f.Text) })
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
