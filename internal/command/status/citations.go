package status

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/command/author"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
	"github.com/adrvet/adrvet/rule/finding"
)

const missingRule = "citation-missing"

// missingCitations offers to repair the citations that history explains. The rest count as other findings.
func (s *survey) missingCitations() error {
	if !slices.ContainsFunc(s.findings, ofRule(missingRule)) {
		return nil
	}
	isAnother := func(a *analysis.Analyzer) bool { return rule.ID(a) != missingRule }
	withHistory, err := check.Run(s.ctx, s.snap, check.Options{
		Settings: scope.Settings{AllHistory: true},
		Rules:    slices.DeleteFunc(slices.Clone(s.rules), isAnother),
		Paths:    s.snap.Files(),
		Types:    check.TypesNever,
	})
	if err != nil {
		return err
	}
	var sure, unsure []finding.Finding
	explained := map[token.Position]bool{}
	for _, f := range withHistory.Findings {
		if f.Rule != missingRule || f.Fix == nil {
			continue
		}
		explained[f.Pos] = true
		if f.Fix.Unsafe {
			unsure = append(unsure, f)
		} else {
			sure = append(sure, f)
		}
	}
	s.take(func(f finding.Finding) bool { return f.Rule == missingRule && explained[f.Pos] })
	s.add(view.Chore{
		Kind:     "renumbered",
		Title:    "Renumbered records that are cited by their old numbers",
		Items:    tally(sure, bySubject),
		Advice:   "Give the citations the new numbers:",
		Commands: []string{s.command("check", "--history", "--fix")},
	})
	s.add(view.Chore{
		Kind:     "renumbered-unsure",
		Title:    "Old numbers of renumbered records, in text that may be a history or an example",
		Items:    tally(unsure, bySubject),
		Advice:   "Give them the new numbers, and re-point stale citations too. Then read the diff:",
		Commands: []string{s.command("check", "--history", "--fix-unsafe")},
	})
	return nil
}

// proposedCitations offers to accept the proposed records that are cited.
func (s *survey) proposedCitations() error {
	findings := s.take(func(f finding.Finding) bool {
		return f.Rule == "citation-proposed" && awaitsDecision(s.cited(f))
	})
	var cited []*records.Record
	inCode := map[*records.Record]bool{}
	for _, f := range findings {
		r := s.cited(f)
		cited = append(cited, r)
		inCode[r] = inCode[r] || !tree.IsProse(f.Pos.Filename)
	}
	cited = records.Sorted(cited)

	// A mention in a document is weaker evidence that something was built, so those records get their own command.
	var byCode, byDocuments []*records.Record
	for _, r := range cited {
		if inCode[r] {
			byCode = append(byCode, r)
		} else {
			byDocuments = append(byDocuments, r)
		}
	}
	built, err := s.acceptable(byCode)
	if err != nil {
		return err
	}
	described, err := s.acceptable(byDocuments)
	if err != nil {
		return err
	}
	refused := slices.DeleteFunc(cited, func(r *records.Record) bool {
		return slices.Contains(built, r) || slices.Contains(described, r)
	})

	s.addAccept(findings, built, view.Chore{
		Kind:   "proposed",
		Title:  "Proposed records that code already cites",
		Advice: "Accept them, leaving out any that is not built:",
	})
	s.addAccept(findings, described, view.Chore{
		Kind:   "proposed-in-documents",
		Title:  "Proposed records that only documents cite",
		Advice: "Accept those that are decided:",
	})
	s.addAccept(findings, refused, view.Chore{
		Kind:   "proposed-unfinished",
		Title:  "Proposed records that are cited, and cannot be accepted as they are",
		Advice: "See what stands in the way:",
	}, "--dry-run")
	return nil
}

// awaitsDecision reports whether a whole record of ours is proposed, and was not put off, as a deferred one was.
func awaitsDecision(r *records.Record) bool {
	if r == nil || r.Status != records.Proposed || r.Log.Upstream != "" {
		return false
	}
	return !slices.ContainsFunc(r.Declared, func(d records.Declaration) bool { return cite.IsParked(d.Text) })
}

func (s *survey) acceptable(list []*records.Record) ([]*records.Record, error) {
	return author.New(s.ctx, s.ws, s.snap, s.rules).Acceptable(list)
}

// addAccept completes a chore with some records, their share of the findings, and the command that accepts them.
func (s *survey) addAccept(findings []finding.Finding, list []*records.Record, chore view.Chore, flags ...string) {
	isAboutAnother := func(f finding.Finding) bool { return !slices.Contains(list, s.cited(f)) }
	chore.Items = tally(slices.DeleteFunc(slices.Clone(findings), isAboutAnother), func(f finding.Finding) view.Item {
		return itemOf(s.cited(f))
	})
	args := []string{"accept"}
	for _, r := range list {
		args = append(args, s.name(r))
	}
	chore.Commands = []string{s.command(append(args, flags...)...)}
	s.add(chore)
}

// staleCitations offers to re-point the citations that have one successor, and lists the others.
func (s *survey) staleCitations() {
	const id = "citation-stale"
	fixable := s.take(func(f finding.Finding) bool { return f.Rule == id && f.Fix != nil })
	s.add(view.Chore{
		Kind:     "superseded",
		Title:    "Superseded records that are still cited",
		Items:    tally(fixable, s.byCitedRecord),
		Advice:   "Cite their successors, then read the diff, since the code may still do what the old record said:",
		Commands: []string{s.command("check", "--fix-unsafe")},
	})

	byHand := s.take(func(f finding.Finding) bool { return f.Rule == id && s.cited(f) != nil })
	if len(byHand) == 0 {
		return
	}
	items := tally(byHand, s.byCitedRecord)
	isOfFirst := func(f finding.Finding) bool { return s.byCitedRecord(f).Name == items[0].Name }
	first := s.cited(byHand[slices.IndexFunc(byHand, isOfFirst)])
	s.add(view.Chore{
		Kind:     "stale",
		Title:    "Records out of force whose citations must be changed by hand",
		Items:    items,
		Advice:   "See what replaced the first, and where it is cited:",
		Commands: []string{s.command("show", s.name(first))},
	})
}

func (s *survey) byCitedRecord(f finding.Finding) view.Item {
	item := bySubject(f)
	if r := s.cited(f); r != nil {
		item.Path = r.Path
	}
	return item
}

// cited returns the record that a finding on a citation is about, or nil. Its first related place is in that record.
func (s *survey) cited(f finding.Finding) *records.Record {
	if len(f.Related) == 0 {
		return nil
	}
	place := f.Related[0].Pos
	if r := s.snap.Repo().At(place.Filename); r == nil || !r.Shared {
		return r
	}
	for r := range s.snap.Repo().AllRecords() {
		if r.Path == place.Filename && r.Pos("status") == place {
			return r
		}
	}
	return nil
}

func itemOf(r *records.Record) view.Item { return view.Item{Name: r.ID, Path: r.Path, Text: r.Title} }
