package author

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
)

// An Amendment is a change to a part of a record, which stays in force.
type Amendment struct {
	By      *records.Record
	Section string // of the older record; may be empty
	Reason  string // may be empty
}

// Amend writes whichever sides of an amendment are missing.
func (w *Writer) Amend(old *records.Record, a Amendment) error {
	if err := needAmendable(old, a.By); err != nil {
		return err
	}
	section, err := sectionName(old, a.Section)
	if err != nil {
		return err
	}
	amenderSays := saysAmends(a.By, old, section)
	// adr/v1 has no back-link. But a decided amender may gain its side only if the older record bears it out.
	needsBackLink := !old.Typed() || (!amenderSays && a.By.Status != records.Proposed)
	oldSays := saysAmendedBy(old, a.By) || (amenderSays && !needsBackLink)
	if amenderSays && oldSays {
		return refusef("%s is already amended by %s", old, a.By)
	}

	if !amenderSays {
		if err := w.markAmends(a.By, old, section); err != nil {
			return err
		}
	}
	// Where the older record has told of this amender, only another section or a reason is news to it.
	if !oldSays || section != "" || a.Reason != "" {
		e := edit.Of(w.current(old))
		e.AmendmentNote(w.today, a.By, section, a.Reason)
		if err := w.apply(e); err != nil {
			return err
		}
	}
	if !oldSays && needsBackLink {
		if err := w.markAmended(old, a.By); err != nil {
			return err
		}
	}

	w.sayf("%s is amended by %s.", old, a.By)
	if a.By.Status == records.Proposed {
		w.sayf("%s is still proposed; adrvet accept %[1]s puts it in force.", a.By)
	}
	w.refused = old.ID + " was not amended"
	return nil
}

func needAmendable(old, amender *records.Record) error {
	replacesIt := func(e *records.Edge) bool { return edit.Names(e, old) }
	switch {
	case old == amender:
		return refusef("%s cannot amend itself", old)
	case old.Log != amender.Log && (old.Typed() || amender.Typed()):
		return refusef("%s is in another log, so it cannot amend %s", amender.Path, old)
	case old.Standing().Stale():
		return refusef("%s is %s, so nothing of it is in force to amend", old, old.Standing())
	case amender.Standing().Stale():
		return refusef("%s is %s, so it cannot amend anything; name a record that is accepted or proposed",
			amender, amender.Standing())
	case slices.ContainsFunc(amender.Out(records.Supersedes), replacesIt):
		return refusef("%s supersedes the whole of %s, so it cannot also amend it", amender, old)
	}
	return nil
}

// oneWord matches a name that reads back after "ADR-N#" in prose: "D2" or "data-retention", but not "4.1".
var oneWord = lazy.Regexp(`^[\w-]+$`)

// sectionName returns the word by which to name a section of a record, or "" if none was asked for.
func sectionName(r *records.Record, given string) (string, error) {
	if given == "" {
		return "", nil
	}
	heading := r.FindSection(given)
	if heading == nil {
		// An ordinary record may set its clauses in bold.
		if !r.Typed() && r.Mentions(given) && clause().MatchString(given) {
			return strings.Join(strings.Fields(given), "-"), nil
		}
		return "", fmt.Errorf("%s has no section %q; %s", r, given, sectionHint(r, given))
	}
	label, title := records.SplitHeading(heading.Text)
	names := []string{label, outline.Slug(title), outline.Slug(heading.Text)}
	for _, name := range names {
		if r.FindSection(name) == heading && oneWord().MatchString(name) {
			return name, nil
		}
	}
	return cmp.Or(label, outline.Slug(title)), nil // which only frontmatter can hold
}

// clause matches the label of a clause: "D2".
var clause = lazy.Regexp(`^[A-Z]\d+$`)

func sectionHint(r *records.Record, given string) string {
	var names []string
	for _, h := range r.Headings() {
		if h.Level > 1 {
			names = append(names, h.Text)
		}
	}
	if names == nil {
		return "leave out --section"
	}
	return suggest.Hint(given, names)
}

// saysAmends reports whether a record says that it amends a section of another, or with "" any of it.
func saysAmends(amender, old *records.Record, section string) bool {
	return slices.ContainsFunc(amender.Out(records.Amends), func(e *records.Edge) bool {
		return edit.Points(e, old) && (section == "" || sameSection(old, e.Section, section))
	})
}

func sameSection(r *records.Record, a, b string) bool {
	first, second := r.FindSection(a), r.FindSection(b)
	if first == nil || second == nil {
		return strings.EqualFold(a, b)
	}
	return first == second
}

func saysAmendedBy(old, amender *records.Record) bool {
	return slices.ContainsFunc(old.Out(records.AmendedBy), func(e *records.Edge) bool { return edit.Points(e, amender) })
}

// markAmends writes the newer record's side.
func (w *Writer) markAmends(amender, old *records.Record, section string) error {
	e := edit.Of(w.current(amender))
	if section == "" {
		e.Amends(old)
	} else {
		e.AmendsSection(old, section)
	}
	if err := w.apply(e); err != nil {
		return err
	}
	now := w.current(amender)
	if now == nil || now.Status != amender.Status || !saysAmends(now, old, section) {
		return fmt.Errorf("%s: cannot name %s here so that it reads as amended; edit it by hand", amender.Pos("status"), old)
	}
	return nil
}

// markAmended writes the older record's side.
func (w *Writer) markAmended(old, amender *records.Record) error {
	e := edit.Of(w.current(old))
	e.AmendedBy(amender)
	if err := w.apply(e); err != nil {
		return err
	}
	now := w.current(old)
	if now == nil || now.Status != old.Status || !saysAmendedBy(now, amender) {
		return fmt.Errorf("%s: cannot name %s here so that it reads as amending; edit it by hand", old.Pos("status"), amender)
	}
	return nil
}

// markAmendedBy writes the older side of each amendment that a newly accepted record states outright.
func (w *Writer) markAmendedBy(amender *records.Record) error {
	var older []*records.Record
	for _, e := range amender.Out(records.Amends) {
		if edit.LacksAmendedBy(e) && !e.To.Standing().Stale() && len(e.To.Problems) == 0 {
			older = append(older, e.To)
		}
	}
	for _, old := range records.Sorted(older) {
		if err := w.markAmended(old, amender); err != nil {
			return err
		}
		w.sayf("%s is amended by %s.", old, amender)
	}
	return nil
}
