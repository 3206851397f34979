package diagram

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
)

const breachColour = "#cf222e"

// label counts the imports, and names the records that they go against, so that colour is never the only sign.
func (e CodeEdge) label() string {
	var ids []string
	for _, line := range e.Breaks {
		if !slices.Contains(ids, line.Record) {
			ids = append(ids, line.Record)
		}
	}
	if ids == nil {
		return fmt.Sprint(e.Imports)
	}
	return printable.Text(fmt.Sprintf("%d, breaks %s", e.Imports, strings.Join(ids, ", ")))
}

// names returns what each node is called in a drawing, so that a path is only ever a label.
func (g CodeGraph) names() map[string]string {
	names := map[string]string{}
	for i, n := range g.Nodes {
		names[n.Key] = fmt.Sprint("p", i+1)
	}
	return names
}

// Mermaid returns the graph as a flowchart.
func (g CodeGraph) Mermaid() string {
	names := g.names()
	lines := []string{"flowchart TD"}
	for _, n := range g.Nodes {
		lines = append(lines, names[n.Key]+"["+mermaidText(printable.Text(n.Key))+"]")
	}
	var breaches []string // by their numbers
	for i, e := range g.Edges {
		arrow := "-->"
		if len(e.Breaks) > 0 {
			arrow = "==>"
			breaches = append(breaches, fmt.Sprint(i))
		}
		lines = append(lines, fmt.Sprintf("%s %s|%s| %s", names[e.From], arrow, mermaidText(e.label()), names[e.To]))
	}
	if breaches != nil {
		lines = append(lines, "linkStyle "+strings.Join(breaches, ",")+" stroke:"+breachColour+",stroke-width:3px")
	}
	return strings.Join(lines, "\n  ") + "\n"
}

// PastMermaidLimits says why Mermaid, as it comes, would refuse the graph's flowchart, or returns "".
func (g CodeGraph) PastMermaidLimits(flowchart string) string {
	return pastMermaidLimits(len(g.Edges), flowchart)
}

const dotCodeHeader = `digraph code {
  node [shape=box, style=rounded, fontname=Helvetica]
  edge [fontname=Helvetica, fontsize=10]`

// DOT returns the graph in the language of Graphviz.
func (g CodeGraph) DOT() string {
	names := g.names()
	lines := []string{dotCodeHeader}
	for _, n := range g.Nodes {
		lines = append(lines, fmt.Sprintf("%s [label=%s]", names[n.Key], dotText(printable.Text(n.Key))))
	}
	for _, e := range g.Edges {
		attributes := "label=" + dotText(e.label())
		if len(e.Breaks) > 0 {
			attributes += fmt.Sprintf(", color=%q, fontcolor=%[1]q, penwidth=3", breachColour)
		}
		lines = append(lines, fmt.Sprintf("%s -> %s [%s]", names[e.From], names[e.To], attributes))
	}
	return strings.Join(lines, "\n  ") + "\n}\n"
}
