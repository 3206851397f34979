// Package edges checks the references between adr/v1 records.
package edges

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

const doc = `check the references between adr/v1 records

adr.yaml says which edges each kind may have, and which kinds they may point
at. It is an error to use any other, or to point at nothing or at the record
itself.

Reported, in a spec:

	decided_by: ADR-99

Passes:

	decided_by: ADR-9`

// Analyzer is the edges rule.
var Analyzer = suite.Rule("edges", doc, run)

func run(p *rule.Pass) {
	for r, kind := range p.TypedRecords() {
		for _, e := range r.Edges {
			check(p, kind, e)
		}
	}
}

func check(p *rule.Pass, kind *contract.Kind, e *records.Edge) {
	allowed, declared := kind.Edges[e.Field]
	backLink := e.Field == records.SupersededBy || e.Field == records.AmendedBy
	name := cmp.Or(e.Source, e.Field)
	switch {
	case !declared && !backLink:
		fields := slices.Sorted(maps.Keys(kind.Edges))
		p.Errorf(e.Pos, "kind %s has no edge %q; %s", kind.Name, e.Field, suggest.Hint(e.Field, fields))
	case e.Number == "" && strings.Contains(e.Text, ": "):
		p.Errorf(e.Pos, "%s holds a colon, so YAML reads it as a map; quote it, as %q", name, e.Text)
	case e.Number == "":
		p.Errorf(e.Pos, "%s must name a record, such as ADR-7, not %q", name, e.Text)
	case e.Field == records.SupersededBy && (e.To == nil || e.To == e.From):
		// The supersession rule reports these on any log.
	case e.To == nil:
		p.Errorf(e.Pos, "%s names %s, which does not exist", name, e.Text)
	case e.To == e.From:
		p.Errorf(e.Pos, "%s names this record itself", name)
	case declared && e.To.Kind() != nil && !allowed.Has(e.To.Kind().Name):
		p.Errorf(e.Pos, "%s names %s, of kind %s; it must be %s",
			name, e.To, e.To.Kind().Name, suggest.Join(allowed.Texts(), "or")).
			See(e.To.Pos("kind"), "the kind of %s", e.To)
	}
}
