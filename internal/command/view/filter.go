package view

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records"
)

// A Filter selects the records that match every field that is set, by any of its values.
type Filter struct {
	Status, Kind, Verb, Capability []string
	Date, Since, Until             string // each a day, a month or a year; inclusive
}

const noStatus = "none"

// Vocabulary returns the values that a filter may have in a repository.
func Vocabulary(repo *records.Repo) Filter {
	all := Filter{Status: []string{noStatus}}
	for _, status := range []records.Status{records.Proposed, records.Accepted, records.Rejected, records.Abandoned, records.Superseded, records.Archived, records.Deprecated} {
		all.Status = append(all.Status, string(status))
	}
	for _, log := range repo.Logs {
		if c := log.Config; log.Typed() {
			all.Kind, all.Verb = append(all.Kind, c.KindNames()...), append(all.Verb, c.Verbs.Texts()...)
			all.Capability = append(all.Capability, c.CapabilityNames()...)
			for _, kind := range c.Kinds {
				all.Status = append(all.Status, kind.Statuses.Texts()...)
			}
		}
	}
	for r := range repo.Records() {
		all.Kind, all.Verb = append(all.Kind, kindOf(r)), append(all.Verb, r.Verb())
		all.Capability = append(all.Capability, r.Capabilities()...)
	}
	for _, words := range []*[]string{&all.Status, &all.Kind, &all.Verb, &all.Capability} {
		slices.Sort(*words)
		*words = slices.DeleteFunc(slices.Compact(*words), func(word string) bool { return word == "" })
	}
	return all
}

// Select returns the records that match, and how many more might have if they
// had a date. A value that nothing could match is an error, not an empty list.
func (f Filter) Select(repo *records.Repo) (rows List, undated int, err error) {
	if err := f.validate(repo); err != nil {
		return nil, 0, err
	}
	rows = List{}
	for r := range repo.Records() {
		switch {
		case !anyOf(f.Status, func(word string) bool { return hasStatus(r, word) }),
			!anyOf(f.Kind, is(kindOf(r))), !anyOf(f.Verb, is(r.Verb())),
			!anyOf(f.Capability, func(name string) bool { return r.Covers("*") || slices.ContainsFunc(r.Capabilities(), is(name)) }):
		case f.Date+f.Since+f.Until != "" && !r.Dated():
			undated++
		case strings.HasPrefix(r.Date, f.Date) && r.Date >= f.Since && notAfter(r.Date, f.Until):
			rows = append(rows, rowOf(r))
		}
	}
	return rows, undated, nil
}

// notAfter compares dates as far as the limit goes, so that a month holds all its days.
func notAfter(date, limit string) bool { return date <= limit || strings.HasPrefix(date, limit) }

func anyOf(values []string, match func(string) bool) bool {
	return len(values) == 0 || slices.ContainsFunc(values, match)
}

func is(word string) func(string) bool {
	return func(other string) bool { return strings.EqualFold(word, other) }
}

func hasStatus(r *records.Record, word string) bool {
	if r.Status == "" {
		return is(noStatus)(word) || word != "" && is(declared(r))(word)
	}
	return meaning(r.Log, word) == r.Status
}

// meaning returns the status that a word is in a log: "draft" is proposed.
func meaning(log *records.Log, word string) records.Status {
	if status, start, end := log.ReadStatus(word); end-start == len(word) {
		return status
	}
	return ""
}

func (f Filter) validate(repo *records.Repo) error {
	layouts := map[int]string{4: "2006", 7: "2006-01", 10: time.DateOnly}
	for _, date := range []string{f.Date, f.Since, f.Until} {
		if _, err := time.Parse(layouts[len(date)], date); err != nil {
			return fmt.Errorf("%q is not a date; write it as YYYY-MM-DD, YYYY-MM or YYYY", date)
		}
	}
	if !notAfter(f.Since, f.Until) {
		return fmt.Errorf("--since %s is after --until %s", f.Since, f.Until)
	}
	statuses := slices.DeleteFunc(slices.Clone(f.Status), func(word string) bool {
		return slices.ContainsFunc(repo.Logs, func(log *records.Log) bool { return meaning(log, word) != "" })
	})
	known := Vocabulary(repo)
	for _, field := range []struct {
		name           string
		given, choices []string
	}{{"status", statuses, known.Status}, {"kind", f.Kind, known.Kind}, {"verb", f.Verb, known.Verb}, {"capability", f.Capability, known.Capability}} {
		for _, word := range field.given {
			if len(field.choices) == 0 {
				return fmt.Errorf("no record here has a %s", field.name)
			} else if !slices.ContainsFunc(field.choices, is(word)) {
				return fmt.Errorf("unknown %s %q; %s", field.name, word, suggest.Hint(word, field.choices))
			}
		}
	}
	return nil
}
