package review

import (
	"slices"

	"github.com/adrvet/adrvet/internal/command/compare"
	"github.com/adrvet/adrvet/internal/policy/enforcedby"
	"github.com/adrvet/adrvet/records"
)

// A DroppedCheck is one under "Enforced by" that conform ran at the base, and no longer runs. It is placed as it was.
type DroppedCheck struct {
	Record string   `json:"record"`
	Path   string   `json:"path"`
	Line   int      `json:"line"`
	Check  string   `json:"check"`
	Now    []string `json:"now"` // the checks that its record has gained, if it was re-pointed
}

// A recordCheck is a check, with the record that names it.
type recordCheck struct {
	enforcedby.Check
	record *records.Record
	origin *records.Record // the record in the base
}

// checksDropped leaves out a check that another record has taken over.
func checksDropped(base *compare.Base) []DroppedCheck {
	then := runnableChecks(base.Then.Repo(), func(r *records.Record) *records.Record { return r })
	today := runnableChecks(base.Today.Repo(), base.Was)
	type key struct {
		origin     *records.Record
		root, text string
	}
	inRecord := func(c recordCheck) (key, bool) { return key{origin: c.origin, text: c.String()}, true }
	inLog := func(c recordCheck) (key, bool) { return key{root: c.record.Log.Root, text: c.String()}, true }

	gained := map[*records.Record][]string{}
	for _, c := range compare.Added(then, today, inRecord) {
		gained[c.origin] = append(gained[c.origin], c.String())
	}
	dropped := []DroppedCheck{}
	for _, c := range compare.Added(today, then, inRecord, inLog) {
		dropped = append(dropped, DroppedCheck{
			Record: c.record.ID,
			Path:   c.Pos.Filename,
			Line:   c.Pos.Line,
			Check:  c.String(),
			Now:    append([]string{}, gained[c.record]...),
		})
	}
	return dropped
}

func runnableChecks(repo *records.Repo, origin func(*records.Record) *records.Record) []recordCheck {
	var list []recordCheck
	for r := range repo.Records() {
		checks := enforcedby.Checks(r)
		if len(checks) == 0 || r.Standing() != records.Accepted {
			continue
		}
		isForPeople := slices.Contains([]string{enforcedby.Manual, enforcedby.DecisionOfRecord}, enforcedby.Mode(r))
		for _, check := range checks {
			if check.Kind != enforcedby.Prose && !isForPeople {
				list = append(list, recordCheck{Check: check, record: r, origin: origin(r)})
			}
		}
	}
	return list
}
