package records_test

import (
	"testing"

	"github.com/adrvet/adrvet/records"
)

func TestClauseUnderItsOwnHeading(t *testing.T) {
	r := readOne("0001-a.md", "# A\n\n## Decision 12: Cache it\n", "")
	for clause, want := range map[string]bool{"D12": true, "D1": false, "D12.1": false} {
		if got := r.HasNumberedDecision(clause); got != want {
			t.Errorf("HasNumberedDecision(%q) = %v, want %v", clause, got, want)
		}
	}
}

func TestClauseInAStatus(t *testing.T) {
	for status, want := range map[string]records.Status{
		"Accepted; D5 is in review":          records.Proposed,
		"Accepted; D5 proposed":              records.Proposed,
		"Accepted, with the D5 review fixes": "",
	} {
		r := readOne("0001-a.md", "# A\n\nStatus: "+status+"\n", "")
		if got := r.ClauseStatus("D5"); got != want {
			t.Errorf("%q gives D5 the status %q, want %q", status, got, want)
		}
	}
}

func TestStandingBesideOtherWords(t *testing.T) {
	for header, want := range map[string]records.Status{
		"## Proposal status\n\nApproved\n\n## Implementation status\n\nPending": records.Accepted,
		"- Status: accepted; the risk in part 5 is\n  SUPERSEDED by ADR-2":      records.Accepted,
		"## Status\n\nAccepted\nSUPERSEDED by ADR-2":                            records.Superseded,
	} {
		repo := open(files{"adr/0001-a.md": "# A\n\n" + header + "\n", "adr/0002-b.md": "# B\n\nStatus: Accepted\n"})
		if got := repo.At("adr/0001-a.md").Standing(); got != want {
			t.Errorf("%q stands as %q, want %q", header, got, want)
		}
	}
}

func TestInForce(t *testing.T) {
	for status, want := range map[string]struct{ inForce, enforceable bool }{
		"Status: Accepted":   {inForce: true, enforceable: true},
		"":                   {inForce: true},
		"Status: Proposed":   {},
		"Status: Rejected":   {},
		"Status: Deprecated": {},
	} {
		r := open(files{"adr/0001-a.md": "# A\n\n" + status + "\n"}).At("adr/0001-a.md")
		if r.InForce() != want.inForce || r.Enforceable() != want.enforceable {
			t.Errorf("%q: in force is %t, and enforceable is %t", status, r.InForce(), r.Enforceable())
		}
	}
}
