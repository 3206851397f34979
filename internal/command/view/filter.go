package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records"
)

// A Filter selects the records that match every field that is set, by any of its values.
type Filter struct {
	Status, Kind, Verb, Capability, Tag []string
	Date, Since, Until                  string // each a day, a month or a year; inclusive
}

// noStatus selects the records whose status is missing, or is no known word.
const noStatus = "none"

var standardStatuses = []records.Status{
	records.Proposed, records.Accepted, records.Rejected, records.Abandoned,
	records.Superseded, records.Archived, records.Deprecated,
}

// Vocabulary returns the values that a filter may have in a repository.
func Vocabulary(repo *records.Repo) Filter {
	statuses := []string{noStatus}
	for _, status := range standardStatuses {
		statuses = append(statuses, string(status))
	}
	var kinds, verbs, capabilities, tags []string
	for _, log := range repo.AllLogs() {
		if !log.Typed() {
			continue
		}
		kinds = append(kinds, log.Config.KindNames()...)
		verbs = append(verbs, log.Config.Verbs.Texts()...)
		capabilities = append(capabilities, log.Config.CapabilityNames()...)
		for _, kind := range log.Config.Kinds {
			statuses = append(statuses, kind.Statuses.Texts()...)
		}
	}
	for r := range repo.AllRecords() {
		kinds = append(kinds, kindOf(r))
		verbs = append(verbs, r.Verb())
		capabilities = append(capabilities, r.Capabilities()...)
		tags = append(tags, tagsOf(r)...)
	}
	return Filter{
		Status:     sortedSet(statuses),
		Kind:       sortedSet(kinds),
		Verb:       sortedSet(verbs),
		Capability: sortedSet(capabilities),
		Tag:        sortedSet(tags),
	}
}

// sortedSet sorts words in place, and drops those that are empty or repeated.
func sortedSet(words []string) []string {
	slices.Sort(words)
	return slices.DeleteFunc(slices.Compact(words), func(word string) bool { return word == "" })
}

// Select returns the records that match, and how many more might have if they
// had a date. A value that nothing could match is an error, not an empty list.
func (f Filter) Select(repo *records.Repo) (rows List, undated int, err error) {
	if err := f.validateDates(); err != nil {
		return nil, 0, err
	}
	if err := f.validateWords(repo); err != nil {
		return nil, 0, err
	}
	needsDate := f.Date != "" || f.Since != "" || f.Until != ""
	rows = List{}
	for r := range repo.AllRecords() {
		if !f.matchesWords(r) {
			continue
		}
		if needsDate && !r.Dated() {
			undated++
		} else if f.matchesDate(r.Date) {
			rows = append(rows, rowOf(r))
		}
	}
	return rows, undated, nil
}

func (f Filter) matchesWords(r *records.Record) bool {
	isStatus := func(word string) bool { return hasStatus(r, word) }
	isCovered := func(name string) bool { return r.Covers("*") || slices.ContainsFunc(r.Capabilities(), sameWord(name)) }
	isTagged := func(tag string) bool { return slices.ContainsFunc(tagsOf(r), sameWord(tag)) }
	return unsetOrAny(f.Status, isStatus) &&
		unsetOrAny(f.Kind, sameWord(kindOf(r))) &&
		unsetOrAny(f.Verb, sameWord(r.Verb())) &&
		unsetOrAny(f.Capability, isCovered) &&
		unsetOrAny(f.Tag, isTagged)
}

func (f Filter) matchesDate(date string) bool {
	return strings.HasPrefix(date, f.Date) && date >= f.Since && notAfter(date, f.Until)
}

func unsetOrAny(values []string, match func(string) bool) bool {
	return len(values) == 0 || slices.ContainsFunc(values, match)
}

func sameWord(word string) func(string) bool {
	return func(other string) bool { return strings.EqualFold(word, other) }
}

// hasStatus reports whether a word selects a record. One with no known status is selected by its own word too.
func hasStatus(r *records.Record, word string) bool {
	if r.Status != "" {
		return statusMeant(r.Log, word) == r.Status
	}
	if r.Outcome() == records.Accepted && statusMeant(r.Log, word) == records.Accepted {
		return true // by missing_status
	}
	isOwnWord := word != "" && strings.EqualFold(word, writtenStatus(r))
	return isOwnWord || strings.EqualFold(word, noStatus)
}

// statusMeant returns the status that a whole word is in a log: "draft" is proposed.
func statusMeant(log *records.Log, word string) records.Status {
	if status, start, end := log.ReadStatus(word); end-start == len(word) {
		return status
	}
	return ""
}

func (f Filter) validateDates() error {
	layoutByLength := map[int]string{4: "2006", 7: "2006-01", 10: time.DateOnly}
	for _, date := range []string{f.Date, f.Since, f.Until} {
		// Any other length gets the empty layout, which only an unset date fits.
		if _, err := time.Parse(layoutByLength[len(date)], date); err != nil {
			return fmt.Errorf("%q is not a date; write it as YYYY-MM-DD, YYYY-MM or YYYY", date)
		}
	}
	if !notAfter(f.Since, f.Until) {
		return fmt.Errorf("--since %s is after --until %s", f.Since, f.Until)
	}
	return nil
}

func (f Filter) validateWords(repo *records.Repo) error {
	// A synonym such as "approved" is valid, though the vocabulary does not list it.
	otherStatuses := slices.DeleteFunc(slices.Clone(f.Status), func(word string) bool {
		return slices.ContainsFunc(repo.AllLogs(), func(log *records.Log) bool { return statusMeant(log, word) != "" })
	})
	known := Vocabulary(repo)
	return cmp.Or(
		checkKnown("status", otherStatuses, known.Status),
		checkKnown("kind", f.Kind, known.Kind),
		checkKnown("verb", f.Verb, known.Verb),
		checkKnown("capability", f.Capability, known.Capability),
		checkKnown("tag", f.Tag, known.Tag),
	)
}

func checkKnown(field string, given, choices []string) error {
	for _, word := range given {
		if len(choices) == 0 {
			return fmt.Errorf("no record here has a %s", field)
		}
		if !slices.ContainsFunc(choices, sameWord(word)) {
			return fmt.Errorf("unknown %s %q; %s", field, word, suggest.Hint(word, choices))
		}
	}
	return nil
}

// notAfter compares dates as far as the limit goes, so that a month holds all its days.
func notAfter(date, limit string) bool { return date <= limit || strings.HasPrefix(date, limit) }
