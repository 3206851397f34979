package cycle

import (
	"maps"
	"strconv"
	"strings"
	"testing"
)

type node int

func (n node) String() string { return strconv.Itoa(int(n)) }

func TestFind(t *testing.T) {
	edges := map[node][]node{
		1: {2, 3}, 2: {3}, // a diamond, which is no loop
		3: {4}, 4: {3, 5}, 5: {3},
		6: {6},
	}
	want := map[node]string{3: "3 → 4 → 3", 4: "4 → 3 → 4", 5: "5 → 3 → 4 → 5", 6: "6 → 6"}
	got := Find([]node{1, 2, 3, 4, 5, 6}, func(n node) []node { return edges[n] })
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLongLoopIsShortened(t *testing.T) {
	const size = 100
	loops := Find([]node{0}, func(n node) []node { return []node{(n + 1) % size} })
	if len(loops) != size || !strings.HasSuffix(loops[50], "31 → (68 more) → 0") {
		t.Errorf("%d nodes are on a loop, written as %s", len(loops), loops[50])
	}
}
