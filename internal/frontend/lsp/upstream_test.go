package lsp_test

import (
	"os"
	"path/filepath"
	"testing"

	"go.lsp.dev/protocol"
)

func TestUpstream(t *testing.T) {
	c := start(t, commitProject(t))
	const settings = "upstream:\n  platform: {path: org}\n"
	c.open("adr.yaml", settings)
	c.save("adr.yaml", settings)
	c.await("adr.yaml", "unchecked 1:2-23")

	c.must(os.MkdirAll(filepath.Join(c.root, "org/adr"), 0o777))
	c.writeFile("org/adr/0001-logs.md", "# 1. JSON logs\n\nStatus: Accepted\n")
	const line = "# platform ADR-1"
	c.open("jobs.py", line)
	contains(t, c.hover("jobs.py", 0, 12), "platform ADR-0001", "JSON logs")
	equal(t, c.locations("textDocument/definition", c.at("jobs.py", 0, 12)), "org/adr/0001-logs.md 0:0-14")

	var list protocol.CompletionList
	c.call("textDocument/completion", c.at("jobs.py", 0, len(line)), &list)
	var got []string
	for _, item := range list.Items {
		edit := item.TextEdit.(*protocol.TextEdit)
		got = append(got, edit.NewText+" "+rangeText(edit.Range))
	}
	equal(t, got, "platform ADR-0001 0:2-16")
}
