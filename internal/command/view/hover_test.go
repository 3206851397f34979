package view_test

import (
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/engine/checktest"
)

func TestHoverKeepsRecordTextAsText(t *testing.T) {
	const record = `---
title: "![a](https://example.com/a.png) <img src=x> \e[2J \n# [run](command:x)"
status: "<b>[x](y)</b>"
---
## Decision

\[a\]\(b\) &lt;script&gt; <https://example.com> ![i][ref]
`
	root := checktest.Write(t, []txtar.File{{Name: "docs/adr/0001-a.md", Data: []byte(record)}})
	hover := view.HoverOf(checktest.Open(t, root).Repo().At("docs/adr/0001-a.md"), "")
	written := hover.Markdown()
	if !strings.Contains(written, "Decision") || strings.Contains(written+hover.Text(), "\x1b") {
		t.Errorf("the hover is %q", written)
	}
	page := goldmark.DefaultParser().Parse(text.NewReader([]byte(written)))
	_ = ast.Walk(page, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		switch n.Kind() {
		case ast.KindLink, ast.KindImage, ast.KindAutoLink, ast.KindRawHTML, ast.KindHTMLBlock:
			if entering {
				t.Errorf("%q has a %s", written, n.Kind())
			}
		}
		return ast.WalkContinue, nil
	})
}
