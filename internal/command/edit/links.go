package edit

import (
	"net/url"
	"path"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/source"
)

var urlEscapes = strings.NewReplacer("%", "%25", " ", "%20", "#", "%23", "(", "%28", ")", "%29", "?", "%3F", "|", "%7C", "<", "%3C", ">", "%3E")

// Link returns the target of a link from one file to another.
func Link(from, to string) string { return urlEscapes.Replace(tree.Relative(path.Dir(from), to)) }

// Relink returns the edits that keep a page's links right when a file has moved.
// If the page is that file, those are all its relative links.
func Relink(page *source.File, from, to string) []source.Edit {
	was := page.Path
	if was == to {
		was = from
	}
	var edits []source.Edit
	for _, s := range markdown.RelativeLinks(page.Text) {
		written := page.Text[s.Start:s.End]
		name, err := url.PathUnescape(written)
		if err != nil {
			name = written
		}
		target := path.Join(path.Dir(was), name)
		switch ext := path.Ext(from); {
		case target == from:
			target = to
		case target+ext == from: // a site's route
			target = strings.TrimSuffix(to, ext)
		case was == page.Path:
			continue
		}
		link := urlEscapes.Replace(tree.Relative("/"+path.Dir(page.Path), "/"+target))
		if strings.HasPrefix(target, "../") { // out of the repository, as to a forge's issues
			link = tree.Relative(path.Dir(page.Path), path.Dir(was)) + "/" + written
		} else if strings.HasSuffix(written, "/") {
			link += "/"
		}
		if strings.HasPrefix(written, "./") && !strings.HasPrefix(link, "../") {
			link = "./" + link
		}
		edits = append(edits, source.Edit{Start: s.Start, End: s.End, New: link})
	}
	return edits
}
