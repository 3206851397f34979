package adrvet_test

import (
	"github.com/adrvet/adrvet"
	"github.com/adrvet/adrvet/rule"
)

// This is the whole main function of an adrvet with one more rule.
func ExampleMain() {
	adrvet.Main(rule.New("undated", "report records without a date", func(p *rule.Pass) {
		for r := range p.Records() {
			if r.Date == "" {
				p.Warnf(r.Pos(), "%s has no date", r)
			}
		}
	}))
}
