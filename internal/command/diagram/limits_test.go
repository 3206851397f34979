package diagram

import (
	"strings"
	"testing"
)

func TestPastMermaidLimits(t *testing.T) {
	for _, test := range []struct {
		edges int
		text  string
		want  string
	}{
		{edges: 500, text: strings.Repeat("é", 50_000)},
		{edges: 501, want: "501 edges"},
		{text: strings.Repeat("a", 50_001), want: "50001 characters"},
	} {
		got := Graph{Edges: make([]Edge, test.edges)}.PastMermaidLimits(test.text)
		if (got == "") != (test.want == "") || !strings.Contains(got, test.want) {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}
