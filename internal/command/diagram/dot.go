package diagram

import (
	"fmt"
	"strings"
)

const dotHeader = `digraph records {
  rankdir=RL
  node [shape=box, style="rounded,filled", fontname=Helvetica]
  edge [fontname=Helvetica, fontsize=10]`

// DOT returns the graph in the language of Graphviz.
func (g Graph) DOT() string {
	text := g.draw(language{
		header:   dotHeader,
		openLog:  func(name, title string) string { return "subgraph " + name + " { label=" + dotText(title) },
		closeLog: "}",
		node:     dotNode,
		edge:     dotEdge,
	})
	return text + "}\n"
}

func dotNode(name string, n Node) string {
	const labelWidth = 32
	colour := colours[n.class()]
	label := dotText(n.label(labelWidth)...)
	attributes := fmt.Sprintf("label=%s, fillcolor=%q, color=%q", label, colour.fill, colour.stroke)
	if n.Focus {
		attributes += ", penwidth=3"
	}
	return fmt.Sprintf("%s [%s]", name, attributes)
}

func dotEdge(from, to string, e Edge) string {
	attributes := "label=" + dotText(e.label())
	if e.Field == Related {
		attributes += ", style=dotted, dir=none"
	} else if !e.replaces() {
		attributes += ", style=dashed"
	}
	return fmt.Sprintf("%s -> %s [%s]", from, to, attributes)
}

// Graphviz expands \N and the like in a label, and HTML entities too.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`)

func dotText(lines ...string) string {
	return `"` + dotEscapes.Replace(strings.Join(lines, "\n")) + `"`
}
