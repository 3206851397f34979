package main

import (
	"fmt"
	"strings"
	"time"
)

// A repository maps the name of each file to its text.
type repository map[string]string

// An input is something that a repository, or a command line, can have many of.
type input struct {
	name  string
	size  int // the smaller of the two
	build func(files repository, n int) (args []string)

	changes string        // if set, the rest is committed, and then each file with this ending is edited
	most    time.Duration // if set, the CPU time that the larger may take
}

var inputs = []input{
	{name: "archive", size: 500, build: filesThatNameARecord},
	{name: "capabilities", size: 500, build: capabilities},
	{name: "capabilities-check", size: 500, build: withArgs(capabilities, "check")},
	{name: "sarif-one-line", size: 1500, build: citationsOnOneLine},
	{name: "one-number", size: 500, build: recordsOnOneNumber},
	{name: "one-number-cited", size: 500, build: citedRecordsOnOneNumber},
	{name: "supersession-chain", size: 200, build: citedChain},
	{name: "logs", size: 300, build: logs},
	{name: "logs-list", size: 300, build: withArgs(logs, "list")},
	{name: "path-arguments", size: 1000, build: pathArguments},
	{name: "retired-targets", size: 500, build: retiredTargets},
	{name: "retired-ledger", size: 500, build: withArgs(retiredTargets, "capabilities")},
	{name: "why-folder", size: 200, build: governedFolders},
	{name: "site", size: 320, build: withArgs(linkedLog, "site", "public")},
	{name: "site-chain", size: 320, build: withArgs(citedChain, "site", "public")},
	{name: "site-logs", size: 100, build: withArgs(logs, "site", "public")},
	{name: "site-capabilities", size: 200, build: withArgs(capabilities, "site", "public")},
	{name: "imports-python", size: 1000, build: python.layered},
	{name: "imports-typescript", size: 1000, build: typeScript.layered},
	{name: "imports-java", size: 1000, build: java.layered},
	{name: "imports-csharp", size: 1000, build: cSharp.layered},
	{name: "imports-rust", size: 1000, build: rust.layered},
	{name: "imports-go", size: 1000, build: golang.layered},
	{name: "imports-graph", size: 1000, build: withArgs(typeScript.layered, "graph", "--code", "src/*", "--format=dot")},
	{name: "imports-one-cycle", size: 1000, build: oneLongCycle},
	withManyConstraints("check"),
	withManyConstraints("review"),
	withManyConstraints("why", "src"),
	withManyConstraints("status"),
}

// withManyConstraints runs a command on 8,000 constraints over 10,000 files, of which a branch edits 500.
func withManyConstraints(args ...string) input {
	return input{
		name:    "constraints-" + args[0],
		size:    1000,
		build:   withArgs(constrainedFiles, args...),
		changes: "/f0.go",
		most:    5 * time.Second,
	}
}

// withArgs runs another command on the same repository.
func withArgs(build func(repository, int) []string, args ...string) func(repository, int) []string {
	return func(files repository, n int) []string {
		build(files, n)
		return args
	}
}

const plainRecord = "# 1. Keep a queue\n\nStatus: Accepted\n\n## Decision\n\nJobs wait their turn.\n"

// decision returns an accepted adr/v1 record with more fields.
func decision(number int, fields string) string {
	return fmt.Sprintf(`---
contract: adr/v1
kind: decision
status: accepted
agent: {name: agent, model: example-model}
basis: [evidence: a survey]
%s
---
# ADR-%d: Take a step

## Summary

- Confident: is this the next step?
- Inversion: stand still, or run.
`, fields, number)
}

// numbered joins n copies of a format, each given its number.
func numbered(format string, n int) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, format, i)
	}
	return out.String()
}

func filesThatNameARecord(files repository, n int) []string {
	files["docs/adr/0001-queue.md"] = plainRecord
	for i := range n {
		files[fmt.Sprintf("src/f%d.py", i)] = "# docs/adr/0001-queue.md\n"
	}
	return []string{"archive", "1", "--reason", "done", "--dry-run"}
}

// capabilities adds each capability, and cuts one in two while a file still cites it.
func capabilities(files repository, n int) []string {
	files["docs/adr/adr.yaml"] = "contract: adr/v1\ncapabilities:\n" + numbered("  c%d: Something\n", n)
	for i := range n {
		add := 2*i + 1
		files[fmt.Sprintf("docs/adr/ADR-%d-add.md", add)] = decision(add, fmt.Sprintf("verb: add\ncapability: c%d", i))
		if i%2 == 0 {
			cut := add + 1
			files[fmt.Sprintf("docs/adr/ADR-%d-cut.md", cut)] = decision(cut, fmt.Sprintf("verb: cut\ncapability: c%d", i))
			files[fmt.Sprintf("src/f%d.py", i)] = fmt.Sprintf("# See ADR-%d.\n", add)
		}
	}
	return []string{"capabilities"}
}

func citationsOnOneLine(files repository, n int) []string {
	files["docs/adr/0001-queue.md"] = plainRecord
	files["bundle.py"] = "#" + strings.Repeat(" see ADR-99 for the café,", n) + "\n"
	return []string{"check", "--format", "sarif"}
}

func recordsOnOneNumber(files repository, n int) []string {
	for i := range n {
		files[fmt.Sprintf("docs/adr/0001-queue-%d.md", i)] = plainRecord
	}
	files["main.py"] = "# See ADR-1.\n"
	return []string{"check"}
}

// citedRecordsOnOneNumber has as many citations of the number as records on it.
func citedRecordsOnOneNumber(files repository, n int) []string {
	for i := range n {
		files[fmt.Sprintf("src/f%d.py", i)] = "# See ADR-1.\n"
	}
	return recordsOnOneNumber(files, n)
}

func logs(files repository, n int) []string {
	for i := range n {
		files[fmt.Sprintf("services/s%d/docs/adr/0001-queue.md", i)] = plainRecord
		files[fmt.Sprintf("services/s%d/docs/adr/adr.yaml", i)] = "cite: {exclude: [build]}\n"
		files[fmt.Sprintf("services/s%d/main.py", i)] = "# See ADR-1 and ADR-2.\n"
	}
	return []string{"check"}
}

func pathArguments(files repository, n int) []string {
	files["docs/adr/0001-queue.md"] = plainRecord
	args := []string{"check"}
	for i := range n {
		name := fmt.Sprintf("src/f%d.py", i)
		files[name] = "# See ADR-1 and ADR-2.\n"
		args = append(args, name)
	}
	return args
}

// retiredTargets retires n commands in one decision, while a file still names each.
func retiredTargets(files repository, n int) []string {
	files["docs/adr/adr.yaml"] = "contract: adr/v1\ncapabilities: {core: Everything}\nsurfaces: {cli: {}}\n"
	files["docs/adr/ADR-1-add.md"] = decision(1, "verb: add\ncapability: core")
	targets := numbered("\n  - cli:old-command-%d", n)
	files["docs/adr/ADR-2-retire.md"] = decision(2, "verb: retire\ncapability: core\ntargets:"+targets)
	for i := range n {
		files[fmt.Sprintf("src/f%d.py", i)] = fmt.Sprintf("run(\"old-command-%d\")\n", i)
	}
	return []string{"check"}
}

// linkedLog has records that amend and mention others. Each has a folder that cites it, and some break its constraint.
func linkedLog(files repository, n int) []string {
	prose := strings.Repeat("Jobs **wait** their turn in `queue`, as [the first](0001-step.md) says.\n\n", 20)
	for i := 1; i <= n; i++ {
		text := fmt.Sprintf("# %d. Take a step\n\nStatus: Accepted\n\n", i)
		if i > 1 {
			text += fmt.Sprintf("Amends: ADR-%d\n\n", i/2)
		}
		text += fmt.Sprintf("## Decision\n\nUnlike ADR-%d, it binds `src/p%d`.\n\n%s", n+1-i, i, prose)
		text += fmt.Sprintf("```adrvet\nforbid text \"sleep(0)\" in src/p%d\n```\n", i)
		files[fmt.Sprintf("docs/adr/%04d-step.md", i)] = text
		files[fmt.Sprintf("src/p%d/main.py", i)] = fmt.Sprintf("# See ADR-%d.\nsleep(%d)\n", i, i%10)
	}
	return []string{"check"}
}

// citedChain has each record superseded by the next, and cited by a file.
func citedChain(files repository, n int) []string {
	for i := 1; i <= n; i++ {
		status := fmt.Sprintf("Superseded by ADR-%d", i+1)
		if i == n {
			status = "Accepted"
		}
		files[fmt.Sprintf("docs/adr/%04d-rates.md", i)] = fmt.Sprintf("# %d. Rates\n\nStatus: %s\n", i, status)
		files[fmt.Sprintf("src/f%d.py", i)] = fmt.Sprintf("# See ADR-%d.\n", i)
	}
	return []string{"check"}
}

// governedFolders has each record govern a folder of its own.
func governedFolders(files repository, n int) []string {
	for i := 1; i <= n; i++ {
		files[fmt.Sprintf("docs/adr/%04d-part.md", i)] = recordWithLines(i, fmt.Sprint("governs src/p", i))
		for j := range 5 {
			files[fmt.Sprintf("src/p%d/f%d.py", i, j)] = "x = 1\n"
		}
	}
	return []string{"why", "src"}
}

func recordWithLines(number int, lines string) string {
	const format = "# %d. Part\n\nStatus: Accepted\n\n## Decision\n\nIt stands alone.\n\n```adrvet\n%s\n```\n"
	return fmt.Sprintf(format, number, lines)
}

// folderLines is eight constraints on one folder, and eight on the whole repository.
const folderLines = `forbid import database/sql in src/p%[1]d
forbid dependency ./store in src/p%[1]d
forbid use os.Exit in src/p%[1]d
forbid text "SELECT" in src/p%[1]d
forbid file *.sql in src/p%[1]d
require text /Size\d/ in src/p%[1]d
require value ./src/p%[1]d.Size0 = 1
limit imports to nothing in src/p%[1]d
forbid text "host%[1]d.example.com"
forbid text /token%[1]d=\w+/
forbid code "legacy%[1]d("
forbid import example.org/library%[1]d
forbid dependency oldlib%[1]d
forbid use ./store.Drop%[1]d
forbid use oldlib.call%[1]d
forbid file **/*.old%[1]d`

// constrainedFiles has n files of Go and Python, and sixteen constraints for each twenty of them.
func constrainedFiles(files repository, n int) []string {
	const goCode = "package p\n\nimport \"os\"\n\nconst Size%d = 1\n\nvar Args%[1]d = os.Args\n"
	files["go.mod"] = "module example.com/many\n\ngo 1.22\n"
	files["store/store.go"] = "package store\n\n" + numbered("func Drop%d() {}\n", n/20+1)
	for i := 1; i <= n/20; i++ {
		files[fmt.Sprintf("docs/adr/%04d-part.md", i)] = recordWithLines(i, fmt.Sprintf(folderLines, i))
		for j := range 10 {
			files[fmt.Sprintf("src/p%d/f%d.go", i, j)] = fmt.Sprintf(goCode, j)
			files[fmt.Sprintf("src/p%d/f%d.py", i, j)] = "import sys\n\nargs = sys.argv\n"
		}
	}
	return []string{"check"}
}
