// Package contract checks that adr.yaml is well formed and names a contract that adrvet knows.
package contract

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

const doc = `check that adr.yaml is well formed and names a contract that adrvet knows

A misspelt key or an unknown contract would otherwise turn checks off without a
word. It is an error if the file is malformed, if an edge points at an
undeclared kind, if a setting names no rule, or if a record declares adr/v1
outside its frontmatter. It is a warning if records declare a newer contract
than adr.yaml, since they are then read as v0. In an adr/v1 log, a v0 record
that was edited since the base gets a note to migrate it.

Reported:

	lint:
	  rules: {citation-stail: error}

Passes:

	lint:
	  rules: {citation-stale: error}`

// Analyzer is the contract rule.
var Analyzer = suite.Rule("contract", doc, run, rule.Declare(rule.Needs{History: isMigrating}))

func run(p *rule.Pass) {
	for _, log := range p.Logs() {
		suite.Problems(p, log.Config.Problems)
		known := p.RuleIDs() // nil under a driver that may run only some of the rules
		for _, setting := range log.Config.Lint.Rules {
			name := setting.Rule.Text
			if known != nil && !slices.Contains(known, name) {
				p.Errorf(setting.Rule.Pos, "unknown rule %q; %s", name, suggest.Hint(name, known))
			}
		}
		if log.Config.Contract.Text != "" {
			checkRecords(p, log)
		}
		if isMigrating(log) {
			noteEdited(p, log)
		}
	}
}

var versioned = lazy.Regexp(`^adr/v\d+$`)

func checkRecords(p *rule.Pass, log *records.Log) {
	var ahead []*records.Record // those that declare adr/v1 before adr.yaml does
	for _, r := range log.Records {
		switch declared := strings.ToLower(r.Front.Get("contract").String()); {
		case r.Front.Get("contract") == nil:
			if pos, ok := r.MisplacedContract(); ok && log.Typed() {
				p.Errorf(pos, "%s is read as v0 and left unchecked; "+
					`write "contract: adr/v1" between two lines of --- at the top of the file`, r)
			}
		case declared == "adr/v0", r.Typed():
		case declared == "adr/v1":
			ahead = append(ahead, r)
		case versioned().MatchString(declared):
			p.Warnf(r.Pos("contract"), "%s declares %s, which is newer than adr.yaml and this adrvet know, so it is read as v0",
				r, declared)
		case log.Typed():
			p.Errorf(r.Pos("contract"), "unknown contract %q; write adr/v1, or remove the key from a v0 record", declared)
		}
	}
	if len(ahead) == 0 {
		return
	}
	pos := log.Config.Contract.Pos
	if log.Config.Path == "" {
		pos = ahead[0].Pos("contract")
	}
	f := p.Warnf(pos, "%s declares adr/v1 and adr.yaml does not, which leaves %s unchecked against it; "+
		"run adrvet contract --upgrade", ahead[0], suggest.Count(len(ahead), "record"))
	if log.Config.Path != "" {
		f.See(ahead[0].Pos("contract"), "the contract of %s", ahead[0])
	}
}
