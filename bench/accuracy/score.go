package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"
)

// The measures, in the order in which they are printed.
const (
	statusesRight = "statuses read right"
	errorsReal    = "errors that are real"
	warningsReal  = "warnings worth fixing"
	realReported  = "real findings still reported"
	ignoredRight  = "ignored mentions rightly left alone"
)

var measures = []string{statusesRight, errorsReal, warningsReal, realReported, ignoredRight}

// judge returns whether a row holds, for each measure that it counts in. seen is "" if adrvet no longer says it.
func judge(r row, seen string) map[string]bool {
	holds := map[string]bool{}
	switch r.kind {
	case status:
		holds[statusesRight] = cmp.Or(seen, notARecord) == r.label
	case ignored:
		if seen != "" {
			holds[ignoredRight] = r.label == "right"
		}
	case finding:
		isReal := r.label == "real"
		if isReal {
			holds[realReported] = seen != ""
		}
		if seen == "error" {
			holds[errorsReal] = isReal
		} else if seen != "" {
			holds[warningsReal] = isReal
		}
	}
	return holds
}

// score prints each row that does not hold, and then the totals.
func score(w io.Writer, labels []row, observe func(repository string) (observation, error)) error {
	observed := map[string]observation{}
	right, total := map[string]int{}, map[string]int{}
	for _, r := range labels {
		now, known := observed[r.repository]
		if !known {
			var err error
			if now, err = observe(r.repository); err != nil {
				return err
			}
			observed[r.repository] = now
		}
		if !strings.HasPrefix(now.commit, r.commit) {
			return fmt.Errorf("%s is at %s, and its labels are for %s", r.repository, now.commit, r.commit)
		}
		seen := now.at(r.place)
		for measure, holds := range judge(r, seen) {
			total[measure]++
			if holds {
				right[measure]++
			} else {
				fmt.Fprintf(w, "%s\tnow: %s\n", r, cmp.Or(seen, "nothing"))
			}
		}
	}
	for _, measure := range measures {
		fmt.Fprintf(w, "%s: %d of %d\n", measure, right[measure], total[measure])
	}
	return nil
}

// at returns what adrvet says of a place. A status with no id is that of the file's only record.
func (o observation) at(wanted place) string {
	if wanted.kind == status && wanted.subject == "" {
		for at, seen := range o.seen {
			if at.kind == status && at.path == wanted.path {
				return seen
			}
		}
	}
	return o.seen[wanted]
}
