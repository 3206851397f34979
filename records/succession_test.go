package records_test

import "testing"

// claimed says what a claim in ADR-3 makes of ADR-2, which says that it is accepted.
func claimed(claim string) string {
	r := open(files{
		"docs/adr/0001-paper.md": "Status: Accepted",
		"docs/adr/0002-queue.md": "# 2. Order queue\n\nStatus: Accepted",
		"docs/adr/0003-new.md":   "# 3. New\n\n## Status\n\nAccepted\n\n" + claim + "\n",
	}).At("docs/adr/0002-queue.md")
	switch {
	case !r.InForce():
		return "whole"
	case r.UnclearClaims() != nil:
		return "unclear"
	}
	return "part"
}

func TestExtentOfAClaim(t *testing.T) {
	for want, claims := range map[string][]string{
		"whole": {
			"Supersedes ADR-2",
			"**Supersedes ADR-2.** It was slow.",
			"Supersedes ADR-2 (Order queue)",
			"Supersedes [ADR-2](0002-queue.md): Order queue",
			"Supersedes ADR-2 on 2026-01-02",
			"Supersedes ADR-2 entirely",
			"Supersedes ADR-2, which had one queue only",
			"Supersedes ADR-2; extends ADR-1",
			"Supersedes ADR-2, amends ADR-1 in part",
			"Supersedes ADR-2 and ADR-1 §3",
			"Supersedes ADR-1 and supersedes ADR-2",
			"Amends ADR-1, supersedes ADR-2",
			"Supersedes: ADR-2\nOwner: the web team",
		},
		"part": {
			"Supersedes ADR-2, point 3.",
			"Supersedes ADR-2's retry rule",
			"Supersedes ADR-2 for mobile",
			"Supersedes [2. Order queue](0002-queue.md), retries only",
			"Supersedes: ADR-2 (the retry policy; the rest stands)",
		},
		"unclear": {
			"Supersedes ADR-2 as far as retries are concerned.",
			"Supersedes ADR-2\nwhere retries are concerned.",
			"Supersedes ADR-2 (Retry policy)",
			"Supersedes ADR-2 — the retry rule",
			"Supersedes ADR-2 if the trial succeeds",
			"Supersedes ADR-2?",
			"Supersedes ADR-2. Its naming rules still apply.",
			"Supersedes ADR-2 and ADR-1 with respect to retries",
		},
	} {
		for _, claim := range claims {
			if got := claimed(claim); got != want {
				t.Errorf("%q is %s, want %s", claim, got, want)
			}
		}
	}
}

func TestReinstated(t *testing.T) {
	for _, test := range []struct{ own, last, want string }{
		{"Accepted", "Accepted. Supersedes ADR-2", "superseded ADR-0002"},
		{"Accepted", "Accepted. Supersedes ADR-2 and reinstates ADR-1", "accepted"},
		{"Accepted", "Proposed. Reinstates ADR-1", "superseded ADR-0002"},
		{"Accepted (reinstated by ADR-3)", "Accepted", "accepted"},
		{"Accepted, reinstated in May", "Accepted", "accepted"},
		{"Accepted (reinstated by ADR-2)", "Accepted. Supersedes ADR-1", "superseded ADR-0003"},
	} {
		r := open(files{
			"docs/adr/0001-days.md":   "Status: " + test.own,
			"docs/adr/0002-nights.md": "Status: Superseded by ADR-3\nSupersedes: ADR-1",
			"docs/adr/0003-last.md":   "Status: " + test.last,
		}).At("docs/adr/0001-days.md")
		if got := describe(r); got != test.want {
			t.Errorf("%q beside %q is %q, want %q", test.own, test.last, got, test.want)
		}
	}
}

func TestClaimByFileName(t *testing.T) {
	repo := open(files{
		"docs/adr/ADR-001.md":          "Status: Accepted",
		"docs/adr/ADR-001-day-vans.md": "Status: Accepted",
		"docs/adr/ADR-002.md":          "Status: Accepted\nSupersedes: ADR-001-day-vans",
	})
	if got := describe(repo.At("docs/adr/ADR-001-day-vans.md")); got != "superseded ADR-002" {
		t.Errorf("the record that is named is %q", got)
	}
	if other := repo.At("docs/adr/ADR-001.md"); len(other.Incoming) > 0 {
		t.Errorf("the claim reaches %s too", other.Path)
	}
}
