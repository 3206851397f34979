package draft

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/edit"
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
	edit.Put(front, records.Amends, edit.OneOrList(spell(log, g.Amends)...))
	edit.Put(front, records.Extends, edit.OneOrList(spell(log, g.Extends)...))
	edit.Put(front, records.DecidedBy, edit.OneOrList(spell(log, g.DecidedBy)...))
	if g.Agent+g.Model != "" {
		agent := edit.Map("name", g.Agent, "model", g.Model)
		agent.Flow = true
		edit.Put(front, "agent", agent)
	}
	basis, err := g.grounds(log)
	edit.Put(front, records.Basis, basis)
	for _, pair := range g.Others {
		key, text, _ := strings.Cut(pair, "=")
		if key == "" || text == "" {
			return nil, fmt.Errorf("--field %q must be KEY=TEXT", pair)
		} else if front.Get(key) != nil || slices.Contains(strings.Fields("contract title status enacted supersedes superseded_by considered concern"), key) {
			return nil, fmt.Errorf("--field cannot set %q, which another flag or command sets", key)
		}
		edit.Put(front, key, edit.Text(text))
	}
	return front, err
}

func (g Given) validKind(config *contract.Config) (*contract.Kind, error) {
	kind := config.Kind(g.Kind)
	if g.Kind == "" {
		kind = cmp.Or(config.Kind("decision"), config.Kinds[0])
	}
	malformed := slices.IndexFunc(g.Targets, func(target string) bool {
		surface, name, _ := strings.Cut(target, ":")
		return surface == "" || strings.TrimSpace(name) == ""
	})
	switch {
	case kind == nil:
		return nil, fmt.Errorf("unknown kind %q; %s", g.Kind, suggest.Hint(g.Kind, config.KindNames()))
	case g.Verb != "" && kind.Verb == "forbidden":
		return nil, fmt.Errorf("kind %s takes no verb", kind.Name)
	case g.Verb != "" && !config.Verbs.Has(g.Verb):
		return nil, fmt.Errorf("unknown verb %q; %s", g.Verb, suggest.Hint(g.Verb, config.Verbs.Texts()))
	case malformed >= 0:
		return nil, fmt.Errorf("target %q must be SURFACE:NAME", g.Targets[malformed])
	}
	return kind, nil
}

// grounds returns the basis, or nil if none was given.
func (g Given) grounds(log *records.Log) (*node.Value, error) {
	basis, operators := &node.Value{Kind: node.List}, 0
	for _, pair := range g.Basis {
		source, text, _ := strings.Cut(pair, "=")
		entry := edit.Map(source, text)
		switch sources := log.Config.BasisSources; {
		case strings.TrimSpace(text) == "":
			return nil, fmt.Errorf("--basis %q must be SOURCE=TEXT; %s", pair, suggest.Hint("", sources.Texts()))
		case !sources.Has(source):
			return nil, fmt.Errorf("unknown basis source %q; %s", source, suggest.Hint(source, sources.Texts()))
		case source == "precedent":
			entry = edit.Map(source, spell(log, []string{text})[0])
		case source == "operator":
			entry, operators = edit.Map(source, text, "level", g.Level, "said", g.Said, "via", g.Via), operators+1
			if g.Paraphrase {
				edit.Put(entry, "paraphrase", edit.Literal("true"))
			}
		}
		basis.Items = append(basis.Items, entry)
	}
	if operators != 1 && (g.Level+g.Said+g.Via != "" || g.Paraphrase) {
		return nil, errors.New("--level, --said, --via and --paraphrase go with exactly one --basis operator=NAME")
	} else if basis.Empty() {
		return nil, nil
	}
	return basis, nil
}

// spell writes references such as 7 or 7#Scope with the log's own ids. The edges rule judges the rest.
func spell(log *records.Log, refs []string) []string {
	spelt := slices.Clone(refs)
	for i, text := range refs {
		number, _, _ := strings.Cut(text, "#")
		if ref, ok := records.ParseRef(number); ok && len(log.Find(ref)) == 1 {
			spelt[i] = log.Find(ref)[0].ID + text[len(number):]
		}
	}
	return spelt
}
