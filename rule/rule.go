// Package rule turns a function that reads the graph into an Analyzer, and
// applies severity settings, waivers and the baseline to what it reports.
package rule

import (
	"fmt"
	"go/token"
	"reflect"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/analyzers/graph"
	"github.com/adrvet/adrvet/internal/baseline"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/rule/finding"
)

// New returns the Analyzer of a rule (ADR-1). The first line of doc is its summary.
func New(id, doc string, run func(*Pass), requires ...*analysis.Analyzer) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:             strings.ReplaceAll(id, "-", "_"), // the framework refuses hyphens
		Doc:              doc,
		URL:              "https://github.com/adrvet/adrvet/blob/main/docs/rules.md#" + id,
		Requires:         append([]*analysis.Analyzer{graph.Analyzer}, requires...),
		RunDespiteErrors: true,
		ResultType:       reflect.TypeFor[*Result](),
		Run: func(pass *analysis.Pass) (any, error) {
			s := Inputs[*scope.Scope](pass)[0]
			p := &Pass{Scope: s, Analysis: pass, result: Result{Rule: id, Scope: s}}
			run(p)
			p.settle()
			if deliver := p.Options.Deliver; deliver != nil {
				deliver(pass, p.Scope, p.result.Findings)
			} else {
				Diagnose(pass, p.Scope, p.result.Findings)
			}
			return &p.result, nil
		},
	}
}

// ID returns the id of an Analyzer's rule.
func ID(a *analysis.Analyzer) string { return strings.ReplaceAll(a.Name, "_", "-") }

// Inputs returns the results of type T among the analyzers that a pass requires.
// They are found by type because [Bind] gives each run its own analyzers.
func Inputs[T any](pass *analysis.Pass) []T {
	var inputs []T
	for _, a := range pass.Analyzer.Requires {
		if input, ok := pass.ResultOf[a].(T); ok {
			inputs = append(inputs, input)
		}
	}
	return inputs
}

// A Result is what one rule found in one pass.
type Result struct {
	Rule      string
	Scope     *scope.Scope
	Findings  []finding.Finding
	Notes     []string                // what could not be checked
	Waived    map[token.Position]bool // the waivers that excused something
	Baselined map[baseline.Key]int
	Partial   bool // it could not check everything, so an idle waiver may yet be needed
}

// A Pass is one run of one rule.
type Pass struct {
	*scope.Scope
	Analysis *analysis.Pass

	reported []*finding.Finding
	unwaived bool
	result   Result
}

// Reportf reports a finding. The caller may add a subject or a fix to it.
func (p *Pass) Reportf(severity finding.Severity, pos token.Position, format string, args ...any) *finding.Finding {
	f := &finding.Finding{Rule: p.result.Rule, Severity: severity, Pos: pos, Message: fmt.Sprintf(format, args...)}
	p.reported = append(p.reported, f)
	return f
}

// Errorf reports what is certainly wrong.
func (p *Pass) Errorf(pos token.Position, format string, args ...any) *finding.Finding {
	return p.Reportf(finding.Error, pos, format, args...)
}

// Warnf reports what is probably wrong, or will be.
func (p *Pass) Warnf(pos token.Position, format string, args ...any) *finding.Finding {
	return p.Reportf(finding.Warning, pos, format, args...)
}

// Problems reports faults that were found while reading.
func (p *Pass) Problems(problems []node.Problem) {
	for _, problem := range problems {
		p.Reportf(ErrorIf(!problem.Warning), problem.Pos, "%s", problem.Message)
	}
}

// Notef says what the rule could not check.
func (p *Pass) Notef(format string, args ...any) {
	p.result.Notes, p.result.Partial = append(p.result.Notes, fmt.Sprintf(format, args...)), true
}

// KeepWaivers says that the rule's waivers may be needed even when this run finds them idle.
func (p *Pass) KeepWaivers() { p.result.Partial = true }

// JudgeWaivers says that the rule has applied its waivers itself, by a stricter test.
func (p *Pass) JudgeWaivers() { p.unwaived, p.result.Partial = true, true }

// ErrorIf returns Error if the condition holds, and Warning otherwise.
func ErrorIf(condition bool) finding.Severity {
	if condition {
		return finding.Error
	}
	return finding.Warning
}

// settle drops the findings that are off, waived or in the baseline.
func (p *Pass) settle() {
	res := &p.result
	res.Waived, res.Baselined = map[token.Position]bool{}, map[baseline.Key]int{}
	seen := map[finding.Finding]bool{}
	for _, f := range p.reported {
		level := p.Config(f.Pos.Filename).Lint.Level(f.Rule)
		if level == "off" || seen[*f] {
			continue
		}
		if seen[*f] = true; level != "" {
			f.Severity = finding.Severity(level)
		}
		const longest = 1000
		f.Message = clip(f.Message, longest)
		if text := p.Text(f.Pos.Filename); text != nil {
			f.Line = text.Line(f.Pos.Line)
		}
		if (p.unwaived || !p.waived(f)) && !p.baselined(f) {
			res.Findings = append(res.Findings, *f)
		}
	}
	finding.Sort(res.Findings)
}

func (p *Pass) baselined(f *finding.Finding) bool {
	key := baseline.KeyOf(*f)
	if p.result.Baselined[key] >= p.Baseline().Counts[key] {
		return false
	}
	p.result.Baselined[key]++
	return true
}

func clip(text string, n int) string {
	if len(text) <= n {
		return text
	}
	return strings.ToValidUTF8(text[:n*2/3], "") + " … " + strings.ToValidUTF8(text[len(text)-n/3:], "")
}

func (p *Pass) waived(f *finding.Finding) bool {
	text := p.Text(f.Pos.Filename)
	if text == nil {
		return false
	}
	for _, w := range text.Waivers() {
		if w.Covers(f.Rule, f.Pos.Line) {
			p.result.Waived[w.Pos] = true
			return true
		}
	}
	return text.Excused(f.Rule, f.Pos.Line)
}
