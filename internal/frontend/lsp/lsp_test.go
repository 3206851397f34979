package lsp_test

import (
	"go/ast"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/engine/checktest"
)

const project = `
-- .gitignore --
/scratch
-- docs/adr/0001-poll.md --
# 1. Poll the carriers

Status: Superseded by ADR-2

## Decision

We poll every minute.
-- docs/adr/0002-webhooks.md --
---
status: accepted
supersedes: [1]
---
# 2. Take webhooks

## Decision

Carriers call us.

## Retries

Three times.
-- docs/adr/0003-queue.md --
# 3. Use a job queue

Status: Accepted

## Decision

Slow work goes in a queue.
-- jobs.py --
# ADR-3
-- track.py --
# ADR-1
`

const queueRecord = "docs/adr/0003-queue.md"

func commitProject(t *testing.T) string {
	t.Parallel()
	return checktest.Commit(t, txtar.Parse([]byte(project)).Files)
}

func rejected(record string) string { return strings.Replace(record, "Accepted", "Rejected", 1) }

func TestUnsavedTextIsChecked(t *testing.T) {
	c := start(t, commitProject(t))
	c.open("jobs.py", "# ADR-3\n")
	c.await("jobs.py")
	c.edit("jobs.py", "x = 1\r\n# é😀 ADR-1\r\n")
	c.await("jobs.py", "citation-stale 1:6-11")
	equal(t, c.actions("jobs.py", 1),
		"Cite ADR-0002: 1:10-11 2",
		"Waive citation-stale here: 1:0-0 # adrvet:ignore citation-stale\r\n",
	)
	equal(t, c.actions("jobs.py", 0))

	c.edit("jobs.py", "")
	c.await("jobs.py")
	c.open("new/unwritten.rs", "// ADR-9\n")
	c.await("new/unwritten.rs", "citation-missing 0:3-8")
	c.close("new/unwritten.rs")
	c.await("new/unwritten.rs")
}

func TestEditToRecordUpdatesOtherFiles(t *testing.T) {
	c := start(t, commitProject(t))
	c.open("jobs.py", "# ADR-3\n")
	c.open(queueRecord, c.read(queueRecord))
	c.await("jobs.py")
	c.edit(queueRecord, rejected(c.read(queueRecord)))
	c.await("jobs.py", "citation-stale 0:2-7")
	c.close(queueRecord) // without saving
	c.await("jobs.py")
}

func TestHoverAndDefinition(t *testing.T) {
	c := start(t, commitProject(t))
	c.open("jobs.py", "# 😀 ADR-1, ADR-2#retries and ADR-9\n")
	contains(t, c.hover("jobs.py", 0, 6),
		"Poll the carriers", "superseded by ADR-0002", "We poll every minute.", "Take webhooks", "Carriers call us.")
	for _, character := range []int{0, 31, 500} {
		if text := c.hover("jobs.py", 0, character); text != "" {
			t.Errorf("character %d has the hover %q", character, text)
		}
	}
	const definition = "textDocument/definition"
	equal(t, c.locations(definition, c.at("jobs.py", 0, 5)), "docs/adr/0001-poll.md 0:0-22")
	equal(t, c.locations(definition, c.at("jobs.py", 0, 20)), "docs/adr/0002-webhooks.md 10:0-10")
	equal(t, c.locations(definition, c.at("jobs.py", 99, 0)))

	const webhooks = "docs/adr/0002-webhooks.md"
	c.open(webhooks, c.read(webhooks))
	equal(t, c.locations(definition, c.at(webhooks, 2, 13)), "docs/adr/0001-poll.md 0:0-22")
	contains(t, c.hover(webhooks, 2, 13), "Poll the carriers")
}

func TestReferences(t *testing.T) {
	c := start(t, commitProject(t))
	const references = "textDocument/references"
	const poll = "docs/adr/0001-poll.md"
	c.open("jobs.py", "\n# ADR-1\n")
	c.open(poll, c.read(poll))
	all := []string{"docs/adr/0002-webhooks.md 2:13-14", "jobs.py 1:2-7", "track.py 0:2-7"}
	equal(t, c.locations(references, c.at("jobs.py", 1, 3)), all...)
	equal(t, c.locations(references, c.at(poll, 6, 0)), all...)
	equal(t, c.locations(references, c.at("jobs.py", 0, 0)))

	c.writeFile("track.py", "# ADR-2\n") // a file that is not open
	params := c.at("jobs.py", 1, 3)
	params["context"] = object{"includeDeclaration": true}
	equal(t, c.locations(references, params), poll+" 0:0-22", all[0], all[1])
}

func TestCompletion(t *testing.T) {
	c := start(t, commitProject(t))
	c.open("jobs.py", "")
	for line, want := range map[string][]string{
		"# ADR-":         {"ADR-0002 0:2-6", "ADR-0003 0:2-6", "ADR-0001 0:2-6"},
		"# é ADR-3":      {"ADR-0003 0:4-9"},
		"# ADR 0002":     {"ADR-0002 0:2-10"},
		"# adr-Job-qu":   {"ADR-0003 0:2-12"},
		"# TODO-ADR-web": {"ADR-0002 0:7-14"},
		"# ADR-7":        nil,
		"# the ADR use":  nil,
		"# QUADR":        nil,
		"x = a -":        nil,
	} {
		c.edit("jobs.py", line)
		var list protocol.CompletionList
		c.call("textDocument/completion", c.at("jobs.py", 0, len(line)), &list)
		var got []string
		for _, item := range list.Items {
			edit := item.TextEdit.(*protocol.TextEdit)
			got = append(got, edit.NewText+" "+rangeText(edit.Range))
		}
		equal(t, got, want...)
	}
}

// noFloats stands for any rule that needs types.
var noFloats = &analysis.Analyzer{
	Name: "nofloats",
	Doc:  "forbid float64 variables",
	Run: func(pass *analysis.Pass) (any, error) {
		for _, file := range pass.Files {
			for n := range ast.Preorder(file) {
				name, ok := n.(*ast.Ident)
				if def := pass.TypesInfo.Defs[name]; ok && def != nil && def.Type().String() == "float64" {
					pass.ReportRangef(name, "a float")
				}
			}
		}
		return nil, nil
	},
}

func TestTypedFindingsWaitForSaveAndFollowTheirLines(t *testing.T) {
	c := start(t, commitProject(t), noFloats)
	c.writeFile("go.mod", "module example.com/shop\n\ngo 1.22\n")
	c.writeFile("shop.go", "package shop\n")
	c.open("shop.go", "package shop\n")
	c.await("shop.go")

	c.save("shop.go", "package shop\nvar price = 1.5\n")
	c.await("shop.go", "nofloats 1:4-9")
	c.edit("shop.go", "package shop\n// ADR-9\nvar price = 1.5\n")
	c.await("shop.go", "citation-missing 1:3-8", "nofloats 2:4-9")
	c.edit("shop.go", "package shop\n// adrvet:ignore nofloats it is only shown\nvar price = 1.5\n")
	c.await("shop.go")
	c.edit("shop.go", "package shop\nvar price = 150\n")
	c.await("shop.go")
}

func TestAChainOfImportsPassesThroughUnsavedText(t *testing.T) {
	c := start(t, commitProject(t))
	c.writeFile("web/views.py", "import cache\n")
	c.writeFile("cache.py", "")
	c.open(queueRecord, c.read(queueRecord)+"\n```adrvet\nforbid dependency redis in web\n```\n")
	c.open("web/views.py", "import cache\n")
	c.open("cache.py", "import redis\n")
	c.await("web/views.py", "violation 0:7-12")
	c.edit("cache.py", "import json\n")
	c.await("web/views.py")
}

func TestConstraintHoldsUnsavedText(t *testing.T) {
	c := start(t, commitProject(t))
	c.writeFile("go.mod", "module example.com/shop\n\ngo 1.22\n")
	c.writeFile("agent/agent.go", "package agent\n")
	unconstrained := c.read(queueRecord)
	c.open(queueRecord, unconstrained+"\n```adrvet\nforbid import database/sql in agent\n```\n")
	c.open("agent/agent.go", "package agent\n")
	c.await("agent/agent.go")

	c.edit("agent/agent.go", "package agent\nimport \"database/sql\"\n")
	c.await("agent/agent.go", "violation 1:7-21")
	c.await(queueRecord)
	c.edit(queueRecord, unconstrained)
	c.await("agent/agent.go")
}

func TestUnsavedCodeAndSettingsAreHeldToConstraints(t *testing.T) {
	c := start(t, commitProject(t))
	c.writeFile("web/app.ts", "start()\n")
	c.writeFile("web/package.json", `{"private": true}`)
	const lines = "forbid use console.log\nforbid module slow\nrequire setting private = true in web"
	c.open(queueRecord, c.read(queueRecord)+"\n```adrvet\n"+lines+"\n```\n")
	c.open("web/app.ts", "console.log(1)\n")
	c.await("web/app.ts", "violation 0:0-11")
	c.open("web/package.json", "{\"dependencies\": {\n\"slow\": \"1\"\n},\n\"private\": false}\n")
	c.await("web/package.json", "violation 1:0-11", "violation 3:0-17")
}
