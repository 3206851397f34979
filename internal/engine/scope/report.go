package scope

import (
	"go/token"
	"slices"

	"github.com/adrvet/adrvet/internal/baseline"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/rule/finding"
)

// A Report is what one rule says while it runs.
type Report struct {
	Rule      string
	Reported  []*finding.Finding
	Notes     []string // remarks on what the rule did not look at
	Caveats   []string // notes on a whole check that had nothing to work on, which the Go drivers print too
	Unchecked []Gap    // what the user asked for, and the rule could not check

	Partial    bool // it did not see everything, so a waiver that looks idle may yet be needed
	SkippedGo  bool // it needs types, and this pass has none
	OwnWaivers bool // it has applied its waivers itself, by a stricter test

	Spent []token.Position // the waivers that were written for an earlier change, and excuse nothing more
}

// Add reports a finding, to which the caller may add more.
func (r *Report) Add(severity finding.Severity, pos token.Position, message string) *finding.Finding {
	f := &finding.Finding{Rule: r.Rule, Severity: severity, Pos: pos, Message: message}
	r.Reported = append(r.Reported, f)
	return f
}

// An Outcome is a report, less the findings that are turned off, waived or in the baseline.
type Outcome struct {
	*Report
	Findings  []finding.Finding       // by position
	Excused   []finding.Finding       // those that are waived or in the baseline
	Waived    map[token.Position]bool // the waivers that excused something
	Baselined map[baseline.Key]int
}

// Report returns where a rule reports. Only that rule may use it.
func (s *Scope) Report(rule string) *Report {
	return s.reports.Get(rule, func() *Report { return &Report{Rule: rule} })
}

// Outcomes returns those of the rules that have finished.
func (s *Scope) Outcomes() []*Outcome {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.outcomes)
}

// LeaveAlone notes a mention about which a sign hid a finding.
func (s *Scope) LeaveAlone(mention cite.Ignored) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ignored = append(s.ignored, mention)
}

// Ignored returns what the rules have left alone.
func (s *Scope) Ignored() []cite.Ignored {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.ignored)
}

// Settle ends a rule's report, and applies levels, waivers and the baseline to it.
func (s *Scope) Settle(rule string) *Outcome {
	out := &Outcome{Report: s.Report(rule), Waived: map[token.Position]bool{}, Baselined: map[baseline.Key]int{}}
	type identity struct {
		pos              token.Position
		message, subject string
	}
	seen := make(map[identity]bool, len(out.Reported))
	for _, f := range out.Reported {
		s.bringHome(f)
		id := identity{f.Pos, f.Message, f.Subject}
		level := s.Config(f.Pos.Filename).Lint.Level(rule)
		if level == "off" || seen[id] {
			continue
		}
		seen[id] = true
		if level != "" {
			f.Severity = finding.Severity(level)
		}
		text := s.Text(f.Pos.Filename)
		complete(f, text)
		if out.waives(f, text) || s.baselines(out, f) {
			out.Excused = append(out.Excused, *f)
		} else {
			out.Findings = append(out.Findings, *f)
		}
	}
	finding.Sort(out.Findings)

	s.mu.Lock()
	defer s.mu.Unlock()
	s.outcomes = append(s.outcomes, out)
	return out
}

// waives reports whether a comment in the finding's file excuses it. The file may be nil.
func (out *Outcome) waives(f *finding.Finding, text *scan.File) bool {
	if text == nil || out.OwnWaivers {
		return false
	}
	for _, w := range text.Waivers() {
		if w.Covers(f.Rule, f.Pos.Line) && !slices.Contains(out.Spent, w.Pos) {
			out.Waived[w.Pos] = true
			return true
		}
	}
	return text.Excused(f.Rule, f.Pos.Line)
}
