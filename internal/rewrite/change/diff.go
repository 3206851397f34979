package change

import (
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/giturl"
	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/records/source"
)

// Diff returns the plan as a patch that git applies from the repository's root.
// Control characters are escaped, and a file that is not UTF-8 is shown decoded.
func (p *Plan) Diff() string {
	var out strings.Builder
	for _, path := range p.Paths() {
		f := p.files[path]
		from, to := printable.Text(p.Origin(path)), printable.Text(path)
		out.WriteString("diff --git a/" + from + " b/" + to + "\n")
		label := "a/" + from
		if f.from == "" {
			label = "/dev/null"
			out.WriteString("new file mode 100644\n")
		} else if f.from != path {
			out.WriteString("rename from " + from + "\nrename to " + to + "\n")
		}
		patch := udiff.Unified(label, "b/"+to, visible(f.old), visible(f.new))
		if filepath.Base(path) == contract.FileName { // an upstream's URL may hold credentials
			patch = giturl.Mask(patch)
		}
		out.WriteString(patch)
	}
	return out.String()
}

func visible(data []byte) string {
	text := string(data)
	if !utf8.Valid(data) || source.Wide(data) {
		text = source.Decode("", data).Text
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		content := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		cells := strings.Split(content, "\t")
		for i, cell := range cells {
			cells[i] = printable.Text(cell)
		}
		out.WriteString(strings.Join(cells, "\t") + line[len(content):])
	}
	return out.String()
}
