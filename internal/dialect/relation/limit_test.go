package relation

import "testing"

func TestSupersededInPart(t *testing.T) {
	for body, want := range map[string]int{
		"This partly supersedes ADR-3.":                  1,
		"Supersedes [ADR-3](0003-x.md) on caching only.": 1,
		"It supersedes the caching clause of ADR-3.":     1,
		"It supersedes ADR-3's caching clause.":          1,
		"Supersedes ADR-3 §Caching.":                     1,
		"It supersedes the addendum of ADR-3.":           1,
		"**Partial supersession of ADR-3.**":             1,

		"This supersedes ADR-3.":                     0,
		"This supersedes ADR-3. It is the only way.": 0,
	} {
		if got := SupersededInPart(body); len(got) != want || (want > 0 && got[0].Number != "3") {
			t.Errorf("SupersededInPart(%q) = %v, want ADR-3 %d times", body, got, want)
		}
	}
}

func TestClauseInBoldIsAPart(t *testing.T) {
	if got := LeadingMentions("ADR-3 **D2, D4**"); len(got) != 1 || !got[0].Partial {
		t.Errorf("got %+v, want a part of ADR-3", got)
	}
}
