// Package probe knows the names by which a "considered" entry covers the questions of a Summary.
package probe

import (
	"fmt"
	"slices"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/dialect/page"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
)

// Check returns an error unless a record has a probe of that name. Any name
// passes in a log that does not ask for probes to be labelled.
func Check(r *records.Record, name string) error {
	if r.Log.Config.Lint.Drops("summary") {
		return nil
	}
	known := names(r)
	isMeant := func(probe string) bool { return outline.Slug(probe) == outline.Slug(name) }
	switch {
	case slices.ContainsFunc(known, isMeant):
		return nil
	case len(known) == 0:
		return fmt.Errorf("%s has no probe %q, and no other; leave out covers", r, name)
	}
	return fmt.Errorf("%s has no probe %q; its Summary has %s", r, name, suggest.Join(known, "and"))
}

// names returns "probe-1" and so on, any names that the labels give, and "inversion".
func names(r *records.Record) []string {
	summary := r.Summary()
	if summary == nil {
		return nil
	}
	var all []string
	for i, given := range page.Probes(summary.Prose) {
		all = append(all, fmt.Sprintf("probe-%d", i+1))
		if given != "" && !slices.Contains(all, given) {
			all = append(all, given)
		}
	}
	if summary.Inversion {
		all = append(all, "inversion")
	}
	return all
}
