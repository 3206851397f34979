package diagram

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/records"
)

// Each label also gives the status in words, so colour is never the only sign.
var colours = map[string]struct{ fill, stroke string }{
	"accepted":   {"#d3f2d9", "#1a7f37"},
	"proposed":   {"#fff3c4", "#9a6700"},
	"superseded": {"#e4e7eb", "#6e7781"},
	"archived":   {"#dbe7f6", "#57708f"},
	"deprecated": {"#ffe2c7", "#bc4c00"},
	"rejected":   {"#ffd8d6", "#cf222e"},
	"abandoned":  {"#ecdcf7", "#8250df"},
	"unknown":    {"#ffffff", "#6e7781"},
	"missing":    {"#ffffff", "#cf222e"},
}

func (n Node) class() string {
	if n.Missing {
		return "missing"
	}
	return cmp.Or(string(n.Standing), "unknown")
}

// label returns a node's id and status, and its title in lines of about some width.
func (n Node) label(width int) []string {
	lines := []string{printable.Text(n.ID) + " (" + n.class() + ")"}
	for i, word := range strings.Fields(printable.Text(view.Clip(view.OneLine(n.Title), 160))) {
		if last := len(lines) - 1; i > 0 && len(lines[last])+len(word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

func (e Edge) label() string {
	text := strings.ReplaceAll(e.Field, "_", " ")
	if e.Section != "" {
		text += " §" + e.Section
	} else if e.Partial {
		text += " in part"
	}
	return printable.Text(view.Clip(view.OneLine(text), 48))
}

// replaces reports whether the edge takes anything out of force.
func (e Edge) replaces() bool { return e.Field == records.Supersedes || e.Field == records.Amends }

// A language is how one format spells the parts of a graph.
type language struct {
	open, closeLog string
	log            func(name, title string) string
	node           func(name string, n Node) string
	edge           func(from, to string, e Edge) string
}

// draw names the nodes itself, so that text from a record is only ever a label.
func (g Graph) draw(l language) string {
	lines := []string{l.open}
	names, logs := map[string]string{}, map[string][]Node{}
	for i, n := range g.Nodes {
		names[n.Key], logs[n.Log] = fmt.Sprint("r", i+1), append(logs[n.Log], n)
	}
	for i, log := range slices.Sorted(maps.Keys(logs)) {
		if len(logs) > 1 {
			lines = append(lines, l.log(fmt.Sprint("cluster", i+1), printable.Text(log)))
		}
		for _, n := range logs[log] {
			lines = append(lines, l.node(names[n.Key], n))
		}
		if len(logs) > 1 {
			lines = append(lines, l.closeLog)
		}
	}
	for _, e := range g.Edges {
		lines = append(lines, l.edge(names[e.From], names[e.To], e))
	}
	return strings.Join(lines, "\n  ") + "\n"
}

// Mermaid returns the graph as a flowchart.
func (g Graph) Mermaid() string {
	used := map[string]bool{}
	text := g.draw(language{
		open: "flowchart RL", closeLog: "end",
		log: func(name, title string) string { return "subgraph " + name + "[" + mermaidText(title) + "]" },
		node: func(name string, n Node) string {
			used[n.class()] = true
			line := name + "[" + mermaidText(n.label(math.MaxInt)...) + "]:::" + n.class() // Mermaid wraps it
			if n.Focus {
				line += "\n  style " + name + " stroke-width:4px"
			}
			return line
		},
		edge: func(from, to string, e Edge) string {
			if e.replaces() {
				return from + " -->|" + mermaidText(e.label()) + "| " + to
			}
			return from + " -.->|" + mermaidText(e.label()) + "| " + to
		},
	})
	for _, class := range slices.Sorted(maps.Keys(used)) {
		text += fmt.Sprintf("  classDef %s fill:%s,stroke:%s,color:#000\n", class, colours[class].fill, colours[class].stroke)
	}
	return text
}

// Mermaid obeys "direction LR" even between quotes, and makes a link of "www.".
var mermaidWords = lazy.Regexp(`(?i)direction |www\.|^\d*[-.)]`)

// It finds maths, icons and line breaks even in entities, so a word joiner splits those.
var mermaidJoins = strings.NewReplacer("#36;#36;", "#36;#8288;#36;#8288;", "#58;fa-", "#58;#8288;fa-", "#92;n", "#92;#8288;n")

// mermaidText quotes a label. Mermaid reads HTML and Markdown in one, so all
// but plain characters become entities.
func mermaidText(lines ...string) string {
	escaped := make([]string, len(lines))
	for i, line := range lines {
		var out strings.Builder
		for _, r := range line {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || r > unicode.MaxLatin1 && !unicode.IsSpace(r) || strings.ContainsRune(" ,.-'()/?§", r) {
				out.WriteRune(r)
			} else {
				fmt.Fprintf(&out, "#%d;", r)
			}
		}
		escaped[i] = mermaidWords().ReplaceAllStringFunc(mermaidJoins.Replace(out.String()), func(word string) string {
			return fmt.Sprintf("%s#%d;", word[:len(word)-1], word[len(word)-1])
		})
	}
	return `"` + strings.Join(escaped, "<br>") + `"`
}

// DOT returns the graph in the language of Graphviz.
func (g Graph) DOT() string {
	return g.draw(language{
		open: "digraph records {\n  rankdir=RL\n  node [shape=box, style=\"rounded,filled\", fontname=Helvetica]\n  edge [fontname=Helvetica, fontsize=10]", closeLog: "}",
		log: func(name, title string) string { return "subgraph " + name + " { label=" + dotText(title) },
		node: func(name string, n Node) string {
			colour, focus := colours[n.class()], ""
			if n.Focus {
				focus = ", penwidth=3"
			}
			return fmt.Sprintf("%s [label=%s, fillcolor=%q, color=%q%s]", name, dotText(n.label(32)...), colour.fill, colour.stroke, focus)
		},
		edge: func(from, to string, e Edge) string {
			if e.replaces() {
				return fmt.Sprintf("%s -> %s [label=%s]", from, to, dotText(e.label()))
			}
			return fmt.Sprintf("%s -> %s [label=%s, style=dashed]", from, to, dotText(e.label()))
		},
	}) + "}\n"
}

// Graphviz expands \N and the like in a label, and HTML entities too.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`)

func dotText(lines ...string) string {
	return `"` + dotEscapes.Replace(strings.Join(lines, "\n")) + `"`
}
