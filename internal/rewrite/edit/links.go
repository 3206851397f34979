package edit

import (
	"net/url"
	"path"
	"strings"

	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// urlEscapes hides the characters that would end a Markdown link or a table's cell.
var urlEscapes = strings.NewReplacer(
	"%", "%25", " ", "%20", "#", "%23", "?", "%3F",
	"(", "%28", ")", "%29", "<", "%3C", ">", "%3E", "|", "%7C",
)

// Link returns the target of a link from one file to another.
func Link(from, to string) string { return urlEscapes.Replace(tree.Relative(path.Dir(from), to)) }

// Relink returns the edits that keep a page's links right when a file has moved.
// If the page is that file, those are all its relative links.
func Relink(page *source.File, from, to string) []source.Edit {
	oldPath := page.Path
	if page.Path == to {
		oldPath = from
	}
	pageMoved := oldPath != page.Path
	dir, oldDir := path.Dir(page.Path), path.Dir(oldPath)
	ext := path.Ext(from)

	var edits []source.Edit
	for _, found := range outline.Read(page.Path, page.Text).Links() {
		at, isRelative := found.Path()
		if !isRelative {
			continue
		}
		written := at.Text
		name, err := url.PathUnescape(written)
		if err != nil {
			name = written
		}
		target := path.Join(oldDir, name)
		switch {
		case target == from:
			target = to
		case target+ext == from: // a site's route: [a](0001-a)
			target = strings.TrimSuffix(to, ext)
		case !pageMoved:
			continue
		}

		link := tree.Relative("/"+dir, "/"+target)
		keepsSpaces := outline.FormatOf(page.Path) != outline.Markdown && strings.Contains(written, " ")
		if !keepsSpaces {
			link = urlEscapes.Replace(link)
		}
		if strings.HasPrefix(target, "../") { // out of the repository: [a](../../issues/1)
			link = tree.Relative(dir, oldDir) + "/" + written
		} else if strings.HasSuffix(written, "/") {
			link += "/"
		}
		if strings.HasPrefix(written, "./") && !strings.HasPrefix(link, "../") {
			link = "./" + link
		}
		edits = append(edits, replace(at.Start, at.End(), link))
	}
	return edits
}
