package needles

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestAllAgreesWithTryingEveryOffset(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func(most int) string {
		letters := make([]byte, random.IntN(most))
		for i := range letters {
			letters[i] = "aaaaaA\xff"[random.IntN(7)]
		}
		return string(letters)
	}
	for round := range 500 {
		size, padding := round%(4*few), strings.Repeat("a", round%13) // which sets the stride
		text := word(200)
		var list []string
		want := map[string][]int{}
		for range size {
			needle := padding + word(7)
			list = append(list, needle)
			delete(want, needle)
			for at := range len(text) {
				if needle != "" && strings.HasPrefix(text[at:], needle) {
					want[needle] = append(want[needle], at)
				}
			}
		}
		set := New(list)
		got := map[string][]int{}
		for needle, at := range set.All(text) {
			got[needle] = append(got[needle], at)
		}
		if !maps.EqualFunc(got, want, slices.Equal) || set.In(text) != (len(want) > 0) {
			t.Fatalf("%q in %q: got %v, want %v", list, text, got, want)
		}
	}
}
