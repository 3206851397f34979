package cli

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/command/report"
	"github.com/adrvet/adrvet/internal/command/view"
)

// An answer can be written as a page of text, and encodes as JSON.
type answer interface{ Write(*view.Page) }

// present prints an answer as JSON or as text.
func (a *app) present(root, format string, v answer) error {
	if format == "json" {
		return report.Encode(a.stdout, v)
	}
	page := &view.Page{Root: root, Dir: a.ws.Dir}
	v.Write(page)
	return a.printText(page.String())
}

func (a *app) printText(text string) error {
	_, err := io.WriteString(a.stdout, text)
	return err
}

// notef says what an answer leaves out, apart from the answer.
func (a *app) notef(format string, args ...any) {
	_, _ = fmt.Fprintln(a.stderr, "note:", printable.Text(fmt.Sprintf(format, args...)))
}

func (a *app) notes(notes []string) {
	for _, note := range notes {
		a.notef("%s", note)
	}
}

// textFor returns the writer of findings that suits an output.
func (a *app) textFor(out io.Writer, root string) report.Text {
	wantsColour := os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return report.Text{Root: root, Dir: a.ws.Dir, Source: isTerminal(out), Colour: isTerminal(out) && wantsColour}
}

func isTerminal(out io.Writer) bool {
	file, isFile := out.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}
