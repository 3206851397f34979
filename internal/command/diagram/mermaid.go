package diagram

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/adrvet/adrvet/internal/base/lazy"
)

// Mermaid returns the graph as a flowchart.
func (g Graph) Mermaid() string {
	text := g.draw(language{
		header:   "flowchart RL",
		openLog:  func(name, title string) string { return "subgraph " + name + "[" + mermaidText(title) + "]" },
		closeLog: "end",
		node:     mermaidNode,
		edge:     mermaidEdge,
	})
	classes := map[string]bool{}
	for _, n := range g.Nodes {
		classes[n.class()] = true
	}
	for _, class := range slices.Sorted(maps.Keys(classes)) {
		colour := colours[class]
		text += fmt.Sprintf("  classDef %s fill:%s,stroke:%s,color:#000\n", class, colour.fill, colour.stroke)
	}
	return text
}

// PastMermaidLimits says why Mermaid, as it comes, would refuse the graph's flowchart, or returns "".
func (g Graph) PastMermaidLimits(flowchart string) string {
	return pastMermaidLimits(len(g.Edges), flowchart)
}

func pastMermaidLimits(edges int, flowchart string) string {
	const maxEdges, maxTextSize = 500, 50_000 // the names and defaults of Mermaid's settings
	if edges > maxEdges {
		return fmt.Sprintf("it has %d edges, and Mermaid's limit is %d", edges, maxEdges)
	}
	if size := len(utf16.Encode([]rune(flowchart))); size > maxTextSize {
		return fmt.Sprintf("it has %d characters, and Mermaid's limit is %d", size, maxTextSize)
	}
	return ""
}

func mermaidNode(name string, n Node) string {
	label := mermaidText(n.label(math.MaxInt)...) // Mermaid wraps it
	line := name + "[" + label + "]:::" + n.class()
	if n.Focus {
		line += "\n  style " + name + " stroke-width:4px"
	}
	return line
}

func mermaidEdge(from, to string, e Edge) string {
	arrow := "-.->"
	if e.Field == Related {
		arrow = "-.-"
	} else if e.replaces() {
		arrow = "-->"
	}
	return from + " " + arrow + "|" + mermaidText(e.label()) + "| " + to
}

// mermaidText quotes the lines of a label.
func mermaidText(lines ...string) string {
	escaped := make([]string, len(lines))
	for i, line := range lines {
		escaped[i] = mermaidEscape(line)
	}
	return `"` + strings.Join(escaped, "<br>") + `"`
}

// mermaidSyntax matches plain characters that Mermaid acts on even between quotes:
// the command "direction LR", the link "www.example.com", and the list item "1. Title".
var mermaidSyntax = lazy.Regexp(`(?i)direction |www\.|^\d*[-.)]`)

const wordJoiner = "#8288;"

// Mermaid finds some syntax even in entities, so an invisible character splits it.
var mermaidSplits = strings.NewReplacer(
	"#36;#36;", "#36;"+wordJoiner+"#36;"+wordJoiner, // maths: $$x$$
	"#58;fa-", "#58;"+wordJoiner+"fa-", // an icon: fa:fa-user
	"#92;n", "#92;"+wordJoiner+"n", // a line break: \n
)

// mermaidEscape turns all but plain characters into entities, since Mermaid reads HTML and Markdown in a label.
func mermaidEscape(line string) string {
	var out strings.Builder
	for _, r := range line {
		if isPlain(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(entity(r))
		}
	}
	text := mermaidSplits.Replace(out.String())
	return mermaidSyntax().ReplaceAllStringFunc(text, func(match string) string {
		last := len(match) - 1
		return match[:last] + entity(rune(match[last]))
	})
}

func isPlain(r rune) bool {
	beyondLatin1 := r > unicode.MaxLatin1 && !unicode.IsSpace(r)
	return unicode.IsLetter(r) || unicode.IsDigit(r) || beyondLatin1 || strings.ContainsRune(" ,.-'()/?§", r)
}

func entity(r rune) string { return fmt.Sprintf("#%d;", r) }
