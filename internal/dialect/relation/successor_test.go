package relation

import (
	"slices"
	"strings"
	"testing"
)

func TestInBodyFindsEachSuccessor(t *testing.T) {
	const sentence = "This decision was replaced by ADR-9.\n"
	for body, want := range map[string][]string{
		"Context.\n\n" + sentence:                    {"ADR-9."},
		"THIS ADR IS SUPERSEDED BY\n\n  ADR-4 today": {"ADR-4"},
		"The cache was replaced by ADR-9.\n":         nil,
		strings.Repeat(sentence, 20):                 slices.Repeat([]string{"ADR-9."}, 8),
	} {
		var got []string
		for _, start := range InBody(body) {
			got = append(got, strings.Fields(body[start:])[0])
		}
		if !slices.Equal(got, want) {
			t.Errorf("InBody(%q) points at %q, want %q", body, got, want)
		}
	}
}
