// Package bind fits analyzers to one of adrvet's drivers, and reads what they need from it.
package bind

import (
	"errors"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/engine/scope"
)

// A Driver is what differs from one way of running the rules to another.
type Driver struct {
	// Scope returns what a pass answers for.
	Scope func(*analysis.Pass) (*scope.Scope, error)
	// Deliver, if set, is given each rule's outcome. They also stay in the scope.
	Deliver func(*analysis.Pass, *scope.Scope, *scope.Outcome)
	// NoFacts leaves out the analyzers that pass Facts, which make a driver load
	// every dependency. Their results are then nil. Set it only if no rule needs types.
	NoFacts bool
}

// Bound is the copies of some rules that run under one driver.
type Bound struct {
	Rules []*analysis.Analyzer
	Scope *analysis.Analyzer // its result is each pass's *scope.Scope
}

// Rules binds rules to a driver. An analyzer is a package-level value and can
// hold nothing about one run, so each is copied. The copy runs the original on a
// pass in which results are found under the originals, as its author expects.
func Rules(rules []*analysis.Analyzer, d Driver) Bound {
	b := &binder{Driver: d, copies: map[*analysis.Analyzer]*analysis.Analyzer{}}
	var ids []string
	for _, a := range rules {
		ids = append(ids, scope.RuleID(a))
	}
	bound := Bound{Scope: b.copy(scope.Analyzer)}
	bound.Scope.Run = func(pass *analysis.Pass) (any, error) {
		s, err := d.Scope(pass)
		if err != nil {
			return nil, err
		}
		s.RuleIDs = ids
		return s, nil
	}

	first := slices.DeleteFunc(slices.Clone(rules), runsLast)
	inOrder := appendNew(first, rules...)
	for _, a := range inOrder {
		c := b.copy(a)
		c.Requires = appendNew(c.Requires, bound.Scope)
		if runsLast(a) {
			c.Requires = appendNew(c.Requires, bound.Rules...)
		}
		c.Run = b.runRule(a, bound.Scope)
		bound.Rules = append(bound.Rules, c)
	}
	return bound
}

func runsLast(a *analysis.Analyzer) bool { return slices.Contains(a.Requires, scope.AfterAll) }

func appendNew(list []*analysis.Analyzer, more ...*analysis.Analyzer) []*analysis.Analyzer {
	for _, a := range more {
		if !slices.Contains(list, a) {
			list = append(list, a)
		}
	}
	return list
}

type binder struct {
	Driver
	copies map[*analysis.Analyzer]*analysis.Analyzer // by original
}

func (b *binder) copy(a *analysis.Analyzer) *analysis.Analyzer {
	if c := b.copies[a]; c != nil {
		return c
	}
	c := new(*a)
	b.copies[a] = c
	c.Run = func(pass *analysis.Pass) (any, error) { return a.Run(b.asOriginal(a, pass)) }
	c.Requires = nil
	for _, required := range a.Requires {
		if leftOut := b.NoFacts && hasFacts(required); !leftOut {
			c.Requires = append(c.Requires, b.copy(required))
		}
	}
	return c
}

// asOriginal returns the pass of a copy as the original analyzer expects it.
func (b *binder) asOriginal(a *analysis.Analyzer, pass *analysis.Pass) *analysis.Pass {
	original := *pass
	original.Analyzer = a
	original.ResultOf = make(map[*analysis.Analyzer]any, len(a.Requires))
	for _, required := range a.Requires {
		original.ResultOf[required] = pass.ResultOf[b.copies[required]]
	}
	return &original
}

// runRule returns the Run of a rule's copy. Whatever the rule reports, and
// however, passes through the scope, where levels, waivers and the baseline apply.
func (b *binder) runRule(a, scopes *analysis.Analyzer) func(*analysis.Pass) (any, error) {
	needs := NeedsOf(a)
	return func(pass *analysis.Pass) (any, error) {
		s := pass.ResultOf[scopes].(*scope.Scope)
		if err := s.Context.Err(); err != nil {
			return nil, err
		}
		report := s.Report(scope.RuleID(a))
		report.SkippedGo = !s.HasTypes && needs.requireTypes()

		result, err := a.Run(s.Capture(b.asOriginal(a, pass), report))
		if err != nil {
			return nil, err
		}
		outcome := s.Settle(report.Rule)
		if b.Deliver != nil {
			b.Deliver(pass, s, outcome)
		}
		return result, nil
	}
}

// Validate checks that the rules can run together, and that users can tell them apart.
func Validate(rules []*analysis.Analyzer) error {
	seen := map[string]bool{}
	for _, a := range rules {
		if a == nil {
			return errors.New("an analyzer is nil")
		}
		id := scope.RuleID(a)
		if seen[id] {
			return fmt.Errorf("two rules have the id %q", id)
		}
		seen[id] = true
	}
	return analysis.Validate(rules)
}
