package propose

// This file makes rules of how the project's own parts stand to each other.

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/propose/claim"
)

// leaf keeps a place from importing the folders beside it.
func (c *code) leaf(r rule) []rule {
	return r.about(constraint.Import, c.asImports(c.siblings(r.in, nil))...)
}

// apart keeps some places from importing each other.
func (c *code) apart(cl claim.Claim, r rule) []rule {
	return c.layered(r, cl.What, "|")
}

// layers proposes the order of imports that a sentence states. Which way its arrows point, only the code can confirm.
func (c *code) layers(s *claim.Sentence) []rule {
	return c.layered(rule{from: s, unlessBroken: true}, s.ImportOrder(), ">")
}

func (c *code) layered(r rule, names []claim.Name, between string) []rule {
	var places []string
	for _, name := range names {
		place := c.place(name)
		if len(place) != 1 {
			return nil
		}
		places = append(places, place[0])
	}
	if len(places) < 2 || len(outermost(places)) < len(places) {
		return nil
	}
	r.verb, r.things = constraint.Layers, []string{strings.Join(quoted(places), " "+between+" ")}
	return []rule{r}
}

// allowList limits what a place depends on.
func (c *code) allowList(cl claim.Claim, r rule) []rule {
	var allowed, own []string
	for _, name := range cl.What {
		word := fold(name.Text)
		names, places := c.imported(name), c.targets(name, r.in)
		switch {
		case !name.Quoted && slices.Contains([]string{"nothing", "none", "stdlib", "std", "jdk", "standard"}, word):
		case names == nil && places == nil:
			return nil // to leave it off the list would forbid it
		case names != nil:
			allowed = append(allowed, names...)
		default:
			own = append(own, places...)
		}
	}
	switch packages := c.packages(r.in); {
	case own != nil && allowed == nil:
		// "Only" then means among the project's own parts, and says nothing of libraries.
		return r.about(constraint.Import, c.asImports(c.siblings(r.in, own))...)
	case own == nil && allowed == nil && len(packages) == len(r.in):
		r.kind, r.in, r.option = constraint.Modules, packages, "without dev"
		r.things = []string{"nothing"}
	case own == nil && allowed == nil:
		// "No dependencies" may mean no libraries, or nothing at all. If the code keeps the second, both hold.
		r.kind, r.things, r.unlessBroken = constraint.Imports, []string{"nothing"}, true
	default:
		r.kind, r.things = constraint.Imports, quoted(slices.Concat(allowed, c.asImports(own)))
	}
	r.verb = constraint.Limit
	return []rule{r}
}

// rings is the usual names of the layers round a domain, from the innermost.
var rings = []string{"domain", "application", "infrastructure", "infra", "adapters", "adapter", "presentation"}

// inward keeps the domain from importing the layers round it.
func (c *code) inward(r rule) []rule {
	text := strings.ToLower(r.from.Record.File.Text)
	r.in = c.place(claim.Name{Text: rings[0]})
	if r.in == nil || !strings.Contains(text, rings[0]) {
		return nil
	}
	var outer []string
	for _, ring := range rings[1:] {
		if strings.Contains(text, ring) {
			outer = append(outer, c.targets(claim.Name{Text: ring}, r.in)...)
		}
	}
	return r.about(constraint.Import, c.asImports(outermost(outer))...)
}
