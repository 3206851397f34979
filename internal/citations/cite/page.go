package cite

import (
	"path"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// This file tells what kind of page or file a citation is in.

// A kind is what a file's path and header say of the citations in it.
type kind struct {
	past bool // it tells how things once were
	plan bool // it tells how they may be
	shut bool // it is a plan, a specification or an RFC whose work is over
}

func (f *File) findKind() kind {
	k := kind{past: f.Role.Has(tree.Dated)}
	if !f.Prose {
		k.past = k.past || f.isExport()
		return k
	}
	name := path.Base(f.Path)
	status := f.ownStatus()
	_, isOver := status.cut("past pages")
	_, isAhead := status.cut("future pages")
	hasDate := strings.Contains(name, "20") && compactDate().MatchString(name)
	k.past = k.past || isOver || hasDate
	k.plan = isAhead || fold(name).has("plan names") || f.inFolder("plan folders")
	_, isBuilt := status.cut("built")
	_, isAgreed := status.cut("agreed")
	k.shut = (isBuilt && (k.plan || f.inFolder("spec folders"))) || (isAgreed && f.inFolder("plan folders"))
	return k
}

// isExport reports whether a JSON file is a snapshot: it has a date in its name, or whole pages in its strings.
func (f *File) isExport() bool {
	if !strings.HasPrefix(path.Ext(f.Path), ".json") {
		return false
	}
	hasDate := tree.FolderRole(path.Base(f.Path)).Has(tree.Dated)
	return hasDate || strings.Contains(f.Text, `\n\n## `)
}

// compactDate matches the date of 20260301-review.md.
var compactDate = lazy.Regexp(`(?:^|\D)20\d\d[01]\d[0-3]\d(?:\D|$)`)

// ownStatus returns what follows "Status:" in a page's frontmatter or header.
func (f *File) ownStatus() words {
	const headerSize = 800
	header, _, _ := strings.Cut(f.After(0, headerSize), "\n## ")
	for line := range strings.Lines(header) {
		label, value, ok := strings.Cut(line, ":")
		if ok && strings.EqualFold(strings.Trim(label, "*_>- "), "status") {
			return fold(value)
		}
	}
	return fold("")
}

// inFolder reports whether one of the folders above the file has a name in the list.
func (f *File) inFolder(names list) bool {
	for folder := range strings.SplitSeq(path.Dir(f.Path), "/") {
		if fold(folder).is(names) {
			return true
		}
	}
	return false
}

// isKit reports whether the file is a prompt, a form or a tool's settings, which pass from project to project.
func (f *File) isKit() bool {
	if f.Prose {
		return f.inFolder("kit folders")
	}
	inToolFolder := strings.HasPrefix(path.Base(path.Dir(f.Path)), ".") && path.Dir(f.Path) != "."
	return inToolFolder && strings.HasPrefix(path.Ext(f.Path), ".json") // .editor/settings.json
}

// isCopied reports whether the file's header says that it came from another project:
//
//	# Copied from https://example.com/acme/billing
func (f *File) isCopied() bool {
	const headerSize = 600
	for line := range strings.Lines(f.After(0, headerSize)) {
		if strings.Contains(line[len(margin(line)):], "/") && fold(line).has("copied") {
			return true
		}
	}
	return false
}
