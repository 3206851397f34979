package draft

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
)

// Given is what the command line says about an adr/v1 record.
type Given struct {
	Kind, Verb, Agent, Model   string
	Capability, Targets        []string
	Amends, Extends, DecidedBy []string
	Basis, Others              []string // each is KEY=TEXT

	// Of an operator basis.
	Level, Said, Via string
	Paraphrase       bool
}

// Fields returns the frontmatter that was given, for an adr/v1 log.
func (g Given) Fields(log *records.Log) (*node.Value, error) {
	kind, err := g.validKind(log.Config)
	if err != nil {
		return nil, err
	}
	front := edit.Map("kind", kind.Name, "verb", g.Verb)
	edit.Put(front, "capability", edit.OneOrList(g.Capability...))
	if len(g.Targets) > 0 {
		edit.Put(front, "targets", edit.List(g.Targets...))
	}
	edit.Put(front, records.Amends, idsIn(log, g.Amends))
	edit.Put(front, records.Extends, idsIn(log, g.Extends))
	edit.Put(front, records.DecidedBy, idsIn(log, g.DecidedBy))
	if g.Agent != "" || g.Model != "" {
		agent := edit.Map("name", g.Agent, "model", g.Model)
		agent.Flow = true
		edit.Put(front, "agent", agent)
	}
	basis, basisErr := g.basis(log)
	edit.Put(front, records.Basis, basis)
	if err := g.putOthers(front); err != nil {
		return nil, err
	}
	return front, basisErr
}

// The keys that adrvet's own commands write.
var managedKeys = []string{
	"contract", "title", "status", "enacted", "supersedes", "superseded_by", "considered", "concern",
}

// putOthers adds the fields that have no flag of their own.
func (g Given) putOthers(front *node.Value) error {
	for _, pair := range g.Others {
		key, text, _ := strings.Cut(pair, "=")
		if key == "" || text == "" {
			return fmt.Errorf("--field %q must be KEY=TEXT", pair)
		}
		if front.Get(key) != nil || slices.Contains(managedKeys, key) {
			return fmt.Errorf("--field cannot set %q, which another flag or command sets", key)
		}
		edit.Put(front, key, edit.Text(text))
	}
	return nil
}

// validKind returns the record's kind, once it has checked the verb and the targets.
func (g Given) validKind(config *contract.Config) (*contract.Kind, error) {
	kind := config.Kind(g.Kind)
	if g.Kind == "" {
		kind = cmp.Or(config.Kind("decision"), config.Kinds[0])
	}
	switch {
	case kind == nil:
		return nil, fmt.Errorf("unknown kind %q; %s", g.Kind, suggest.Hint(g.Kind, config.KindNames()))
	case g.Verb != "" && kind.Verb == "forbidden":
		return nil, fmt.Errorf("kind %s takes no verb", kind.Name)
	case g.Verb != "" && !config.Verbs.Has(g.Verb):
		return nil, fmt.Errorf("unknown verb %q; %s", g.Verb, suggest.Hint(g.Verb, config.Verbs.Texts()))
	}
	for _, target := range g.Targets {
		surface, name, _ := strings.Cut(target, ":")
		if surface == "" || strings.TrimSpace(name) == "" {
			return nil, fmt.Errorf("target %q must be SURFACE:NAME", target)
		}
	}
	return kind, nil
}

// basis returns the value of that field, or nil if none was given.
func (g Given) basis(log *records.Log) (*node.Value, error) {
	sources := log.Config.BasisSources
	basis := &node.Value{Kind: node.List}
	operators := 0
	for _, pair := range g.Basis {
		source, text, _ := strings.Cut(pair, "=")
		entry := edit.Map(source, text)
		switch {
		case strings.TrimSpace(text) == "":
			return nil, fmt.Errorf("--basis %q must be SOURCE=TEXT; %s", pair, suggest.Hint("", sources.Texts()))
		case !sources.Has(source):
			return nil, fmt.Errorf("unknown basis source %q; %s", source, suggest.Hint(source, sources.Texts()))
		case source == "precedent":
			entry = edit.Map(source, idIn(log, text))
		case source == "operator":
			operators++
			entry = edit.Map(source, text, "level", g.Level, "said", g.Said, "via", g.Via)
			if g.Paraphrase {
				edit.Put(entry, "paraphrase", edit.Literal("true"))
			}
		}
		basis.Items = append(basis.Items, entry)
	}
	quotesOperator := g.Level != "" || g.Said != "" || g.Via != "" || g.Paraphrase
	if quotesOperator && operators != 1 {
		return nil, errors.New("--level, --said, --via and --paraphrase go with exactly one --basis operator=NAME")
	}
	if basis.Empty() {
		return nil, nil
	}
	return basis, nil
}

// idIn writes a reference with the log's own id: "7#Scope" becomes "ADR-007#Scope".
// One that names no single record is left for the edges rule to report.
func idIn(log *records.Log, text string) string {
	number, _, _ := strings.Cut(text, "#")
	ref, ok := records.ParseRef(number)
	if !ok {
		return text
	}
	found := log.Find(ref)
	if len(found) != 1 {
		return text
	}
	return found[0].ID + text[len(number):]
}

// idsIn returns the value of a field that holds references, or nil if there are none.
func idsIn(log *records.Log, refs []string) *node.Value {
	var ids []string
	for _, ref := range refs {
		ids = append(ids, idIn(log, ref))
	}
	return edit.OneOrList(ids...)
}
