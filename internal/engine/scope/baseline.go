package scope

import (
	"slices"

	"github.com/adrvet/adrvet/internal/baseline"
	"github.com/adrvet/adrvet/rule/finding"
)

// baselines reports whether the baseline has room for one more such finding, and counts it if so.
func (s *Scope) baselines(out *Outcome, f *finding.Finding) bool {
	isBlind := f.Rule == UncheckedRule && f.Severity == finding.Error
	if len(s.Baseline().Entries) == 0 || isBlind {
		return false
	}
	return slices.ContainsFunc(baseline.KeysOf(*f), func(key baseline.Key) bool { return s.claim(out, key) })
}

// claim takes up the room for one finding under a key, if there is any.
func (s *Scope) claim(out *Outcome, key baseline.Key) bool {
	set := s.Baseline()
	room := set.Counts[key]
	if key.Change != "" && out.Baselined[key] >= room {
		// An entry that does not say which change it is about is spent once it is in the base.
		key.Change = ""
		if room = set.Counts[key]; room > 0 {
			room -= s.spent()[key]
		}
	}
	if out.Baselined[key] >= room {
		return false
	}
	out.Baselined[key]++
	return true
}

// readSpent returns the entries that the baseline had at the base.
func (s *Scope) readSpent() map[baseline.Key]int {
	past, err := s.History().Before()
	if err != nil {
		return nil // then no change was seen either
	}
	texts, err := past.Texts(s.BaselineFiles(s.BaselineFile))
	if err != nil {
		return s.Baseline().Counts // none is known to be new
	}
	spent := map[baseline.Key]int{}
	for _, text := range texts {
		entries, _ := baseline.Decode(text) // one that was broken excused nothing
		for _, entry := range entries {
			spent[entry.Key] += entry.Count
		}
	}
	return spent
}
