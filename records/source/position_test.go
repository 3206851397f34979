package source

import (
	"strings"
	"testing"
)

func TestPositions(t *testing.T) {
	for _, width := range []int{0, 1, 70} {
		for _, ending := range []string{"", "end"} {
			text := strings.Repeat(strings.Repeat("x", width)+"\n", 3) + ending
			f := Decode("a.md", []byte(text))
			lines := strings.Split(text, "\n")
			start := 0
			for i, line := range lines {
				if got := f.LineStart(i + 1); got != start {
					t.Fatalf("width %d: line %d starts at %d, want %d", width, i+1, got, start)
				}
				for column := range len(line) + 1 {
					if got := f.Pos(start + column); got.Line != i+1 || got.Column != column+1 {
						t.Fatalf("width %d: got %v, want %d:%d", width, got, i+1, column+1)
					}
				}
				start += len(line) + 1
			}
			if got, want := f.LineStart(len(lines)+5), len(text)-len(ending); got != want {
				t.Errorf("width %d: a line past the end starts at %d, want %d", width, got, want)
			}
		}
	}
}
