package site

import (
	"math/bits"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestCheckSVG(t *testing.T) {
	for content, isSafe := range map[string]bool{
		`<a href="https://example.com"><text>one script</text></a>`:  true,
		`<foreignObject><div>a label</div></foreignObject>`:          true,
		`<script>run()</script>`:                                     false,
		`<h:SCRIPT xmlns:h="http://www.w3.org/1999/xhtml" src="a"/>`: false,
		`<circle onClick="run()"/>`:                                  false,
		`<a href="java&#9;Script:run()"/>`:                           false,
		`<a><set attributeName="href" to="javascript:run()"/></a>`:   false,
		`<foreignObject><iframe srcdoc="a"/></foreignObject>`:        false,
		`&hidden;`: false,
		`<g>`:      false,
	} {
		if err := checkSVG([]byte("<svg>" + content + "</svg>")); (err == nil) != isSafe {
			t.Errorf("%s: got %v", content, err)
		}
	}
}

func TestPlain(t *testing.T) {
	for text, want := range map[string]string{
		"Use **one** `Vec<u8>`, *as [ADR-1](a.md) says*": "Use one Vec<u8>, as ADR-1 says",
		"Call _only_ `_run_`, or __init__ in a_b_":       "Call only _run_, or __init__ in a_b_",
		"Skip docs/** and *.md or src/*":                 "Skip docs/** and *.md or src/*",
	} {
		if got := plain(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEachPageHasItsOwnName(t *testing.T) {
	taken := newNames()
	seen := map[string]bool{FrontPage: true}
	for i, words := range []string{"ADR-1", "adr 1", "ADR-1", "index", "", "../..", "決定", "判断"} {
		name := taken.page(words, strconv.Itoa(i))
		if seen[name] || (i == 0 && name != "adr-1.html") {
			t.Errorf("%q gave %s", words, name)
		}
		seen[name] = true
	}
}

// However the records change each other, in cycles too, the pictures show each change once, and stay narrow.
func TestLineagesOfRandomLogs(t *testing.T) {
	const size = 300
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, 0))
		entries := make([]*entry, size)
		for i := range entries {
			entries[i] = &entry{}
		}
		strokes := map[*change]int{}
		for range random.IntN(2 * size) {
			c := &change{pair: pair{entries[random.IntN(size/2)*2], entries[random.IntN(size)]}}
			if c.older != c.newer {
				c.older.changes = append(c.older.changes, c)
				c.newer.changes = append(c.newer.changes, c)
				strokes[c] = 0
			}
		}
		for _, l := range lineagesOf(entries) {
			if l.Lanes > bits.Len(uint(len(l.Rows)))+1 {
				t.Errorf("seed %d: %d rows take %d lanes", seed, len(l.Rows), l.Lanes)
			}
			for _, b := range l.Rows[1:] {
				if b.Change.other(b.entry) == b.From.entry {
					strokes[b.Change]++
				}
			}
		}
		for _, n := range strokes {
			if n != 1 {
				t.Fatalf("seed %d: a change is drawn %d times", seed, n)
			}
		}
	}
}
