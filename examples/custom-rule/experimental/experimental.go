// Package experimental keeps experiments out of the rest of the code.
package experimental

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/rule"
)

const doc = `keep experiments out of the rest of the code

It is an error to cite a record tagged "experimental" from a file outside labs/.`

// Analyzer is the experimental rule.
var Analyzer = rule.New("experimental", doc, run)

func run(p *rule.Pass) {
	for c := range p.Citations() {
		if strings.HasPrefix(c.File.Path, "labs/") || c.Historical() {
			continue
		}
		for _, r := range c.Records {
			if slices.Contains(r.Get("tags").Strings(), "experimental") {
				p.Errorf(c.Pos(), "%s is an experiment; move this code to labs/", r).
					Until(c.End()).
					About(r.ID).
					See(r.Pos("tags"), "the tag")
			}
		}
	}
}
