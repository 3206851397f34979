// Generate writes a large repository for the benchmarks: an adr/v1 log with long
// chains of precedent and supersession, and Go files that cite it.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
)

var (
	records = flag.Int("records", 300,
		"how many records; half form one chain of supersession, and half one of precedent")
	files    = flag.Int("files", 2000, "how many Go files")
	packages = flag.Int("packages", 200, "how many packages; one in ten cites the records")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if flag.NArg() != 1 || *records < 2 || *packages < 1 {
		log.Fatal("usage: generate [-records N] [-files N] [-packages N] FOLDER")
	}
	write("go.mod", "module example.com/large\n\ngo 1.24\n")
	write("docs/adr/adr.yaml", "contract: adr/v1\ncapabilities: {core: Everything}\n")
	for n := 1; n <= *records; n++ {
		write(fmt.Sprintf("docs/adr/ADR-%d-step.md", n), record(n))
	}
	for n := range *files {
		write(fmt.Sprintf("p%d/f%d.go", n%*packages, n), code(n))
	}
}

func record(n int) string {
	half := *records / 2
	fields := fmt.Sprintf("verb: constrain\nstatus: accepted\nbasis: [precedent: ADR-%d]", n-1)
	switch {
	case n == 1:
		fields = "verb: add\nstatus: superseded\nbasis: [evidence: a survey]"
	case n < half:
		fields = fmt.Sprintf("verb: change\nstatus: superseded\nsupersedes: ADR-%d\nbasis: [evidence: a survey]", n-1)
	case n == half:
		fields = fmt.Sprintf("verb: change\nstatus: accepted\nsupersedes: ADR-%d\nbasis: [evidence: a survey]", n-1)
	}
	return fmt.Sprintf(`---
contract: adr/v1
kind: decision
capability: core
agent: {name: agent, model: example-model}
%s
---
# ADR-%d: Take a step

## Summary

- Confident: is this the next step?
- Inversion: stand still, or run.

## Decision

%s`, fields, n, strings.Repeat("We weigh what the step costs against what it brings, and take it.\n\n", 60))
}

func code(n int) string {
	var out strings.Builder
	fmt.Fprintf(&out, "package p%d\n", n%*packages)
	if n%*packages%10 == 0 {
		const prime = 7919 // spreads the citations over the records
		fmt.Fprintf(&out, "\n// This follows ADR-%d.\n", n*prime%*records+1)
	}
	for i := range 20 {
		name := fmt.Sprintf("F%d_%d", n, i)
		fmt.Fprintf(&out, "\n// %s adds a constant to its argument.\n", name)
		fmt.Fprintf(&out, "func %s(x int) int { return x + %d }\n", name, i)
	}
	return out.String()
}

func write(name, text string) {
	name = filepath.Join(flag.Arg(0), name)
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		log.Fatal(err)
	}
}
