package constraint_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

var (
	renderedBlock = regexp.MustCompile(`(?s)<code class="language-adrvet">(.*?)</code>`)
	renderedLine  = regexp.MustCompile(`(?m)^[ \t]*(governs p\d+)$`)
)

// A line is enforced exactly if a reader sees it in an adrvet block.
func TestBlocksAreThoseThatGoldmarkRenders(t *testing.T) {
	log := &records.Log{Root: ".", Config: contract.Parse("adr.yaml", nil)}
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM))
	random := rand.New(rand.NewPCG(1, 2))
	enforced, examples := 0, 0
	for range 3000 {
		page := pageMaker{random: random}
		text := "# 1. Rules\n\n" + strings.Join(page.blocks(3), "\n") + "\n"
		var html bytes.Buffer
		if err := renderer.Convert([]byte(text), &html); err != nil {
			t.Fatal(err)
		}
		var want, got []string
		for _, block := range renderedBlock.FindAllStringSubmatch(html.String(), -1) {
			for _, line := range renderedLine.FindAllStringSubmatch(block[1], -1) {
				want = append(want, line[1])
			}
		}
		blocks := constraint.Parse(log.Draft(source.Decode("0001-rules.md", []byte(text))))
		for _, c := range blocks.Constraints {
			got = append(got, c.Text)
		}
		// A block that runs on into the prose is an error, and is read only as far as a blank line.
		isRefused := len(blocks.Problems) > 0 && len(got) < len(want) && slices.Equal(got, want[:len(got)])
		if !slices.Equal(got, want) && !isRefused {
			t.Fatalf("enforced %q, but goldmark shows %q in\n%s", got, want, text)
		}
		enforced += len(got)
		examples += page.lines - len(want)
	}
	if enforced < 500 || examples < 500 {
		t.Errorf("the pages have only %d constraints and %d examples", enforced, examples)
	}
}

// A pageMaker writes random Markdown, with blocks within all sorts of others.
type pageMaker struct {
	random *rand.Rand
	lines  int // the constraints that it has written
}

func (m *pageMaker) pick(options ...string) string { return options[m.random.IntN(len(options))] }

func (m *pageMaker) blocks(depth int) []string {
	var lines []string
	for range 1 + m.random.IntN(3) {
		lines = append(lines, m.block(depth)...)
		if m.random.IntN(3) > 0 {
			lines = append(lines, "")
		}
	}
	return lines
}

func (m *pageMaker) block(depth int) []string {
	switch kind := m.random.IntN(6); {
	case kind == 0:
		return []string{m.pick("Some prose.", "## A heading", "---", "```", "~~~ sh `x`", "<!--", "-->", "| a |\n|---|")}
	case kind == 1 || depth == 0:
		m.lines++
		fence := m.pick("```", "````", "~~~")
		return []string{fence + m.pick("adrvet", " adrvet", "adrvet title=x"), fmt.Sprint("governs p", m.lines), fence}
	case kind == 2:
		opener, closer, _ := strings.Cut(m.pick("````md,````", "```md,```", "<pre>,</pre>", "<!--,-->", "<div>,</div>"), ",")
		return slices.Concat([]string{opener}, m.blocks(depth-1), []string{closer})
	}
	first, rest, _ := strings.Cut(m.pick("- ,  ", "10. ,    ", "-\t,\t", "> ,> ", "> ,", "    ,    ", " , "), ",")
	lines := m.blocks(depth - 1)
	for i := range lines {
		lines[i] = first + lines[i]
		first = rest
	}
	return lines
}

func TestSlippedFences(t *testing.T) {
	for text, want := range map[string]string{
		"<details>\n'''adrvet\ngoverns a\n'''\n</details>":   "2: this block is shown as a part of the HTML above it",
		"<details>\n\n'''adrvet\ngoverns a\n'''\n</details>": "",
		"'''sh\nmake\n\n'''adrvet\ngoverns a\n'''":           "4: this block enforces nothing, since the code at line 1",
		"So:\n    '''adrvet\n    governs a\n    '''":         "2: this block enforces nothing, since it is read as a part",
		"| .. code:: adrvet | a |":                           "1: this block enforces nothing, since it is read as a part",
		"`'''md\n'''adrvet\ngoverns a\n'''\n`'''":            "",
	} {
		set := read(t, "-- docs/adr/0001-a.md --\n"+text+"\n\n'''adrvet\ngoverns b\n'''")
		blocks := set.Blocks(set.All()[0].Record)
		got := ""
		for _, problem := range slices.Concat(blocks.Problems, blocks.Misspelt) {
			got += fmt.Sprintf("%d: %s", problem.Pos.Line, problem.Message)
		}
		if !strings.HasPrefix(got, want) || (got == "") != (want == "") {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAsciidocBlocksInTablesAndVerse(t *testing.T) {
	const block = "[source,adrvet]\n----\ngoverns p1\n----\n"
	for _, test := range []struct {
		name, text         string
		enforced, warnings int
	}{
		{name: "a cell of blocks", text: "|===\n|Rule\na|\n" + block + "|===\n", enforced: 1},
		{name: "a cell that it opens", text: "|===\n|Rule a|" + block + "|===\n", enforced: 1},
		{name: "a column of blocks", text: "[cols=\"1,2a\"]\n|===\n|Rule\n|\n" + block + "|===\n", enforced: 1},
		{name: "after a table", text: "|===\n|Rule\n|===\n\nA | B\n\n" + block, enforced: 1},
		{name: "a plain cell", text: "|===\na|Rule\n|\n" + block + "|===\n", warnings: 1},
		{name: "a fence in a plain cell", text: "|===\n|\n```adrvet\ngoverns p1\n```\n|===\n", warnings: 1},
		{name: "a verse", text: "[verse]\n____\n" + block + "____\n"},
		{name: "a quote", text: "[quote]\n____\n" + block + "____\n", enforced: 1},
	} {
		log := &records.Log{Root: ".", Config: contract.Parse("adr.yaml", nil)}
		file := source.Decode("0001-rules.adoc", []byte("= 1. Rules\n\n"+test.text))
		blocks := constraint.Parse(log.Draft(file))
		if len(blocks.Constraints) != test.enforced || len(blocks.Misspelt) != test.warnings {
			t.Errorf("%s: got %v, and the warnings %v", test.name, blocks.Constraints, blocks.Misspelt)
		}
	}
}
