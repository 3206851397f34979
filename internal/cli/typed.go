package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/edit"
	"github.com/adrvet/adrvet/internal/node"
	"github.com/adrvet/adrvet/internal/suggest"
	"github.com/adrvet/adrvet/records"
)

// typedFlags are the flags that give an adr/v1 record its fields.
type typedFlags struct {
	set                                *pflag.FlagSet
	kind, verb, agent, model           string
	level, said, via                   string
	paraphrase                         bool
	capability, targets, basis, others []string
	amends, extends, decidedBy         []string
}

func newTypedFlags(cmd *cobra.Command) *typedFlags {
	t := &typedFlags{set: pflag.NewFlagSet("", pflag.ContinueOnError)}
	t.set.StringVar(&t.kind, "kind", "", "a `kind` of adr.yaml (default: decision)")
	t.set.StringVar(&t.verb, "verb", "", "the `verb`: add, cut, change, retire or constrain")
	t.set.StringSliceVar(&t.capability, "capability", nil, "the `name` of its capability (repeatable)")
	t.set.StringSliceVar(&t.targets, "targets", nil, "what a retire removes, as `surface:name` (repeatable)")
	t.set.StringVar(&t.agent, "agent", "", "the `name` of the agent that writes it")
	t.set.StringVar(&t.model, "model", "", "that agent's `model`")
	t.set.StringArrayVar(&t.basis, "basis", nil, "what it rests on, as `source=text` (repeatable)")
	t.set.StringVar(&t.level, "level", "", "of an operator basis, the `level`: authored, directed or guided")
	t.set.StringVar(&t.said, "said", "", "of an operator basis, the operator's `words`")
	t.set.StringVar(&t.via, "via", "", "of an operator basis, `where` they were said")
	t.set.BoolVar(&t.paraphrase, "paraphrase", false, "of an operator basis: the words are a summary, not a quote")
	t.set.StringArrayVar(&t.amends, "amends", nil, "a section that it replaces, as `N#section` (repeatable)")
	t.set.StringSliceVar(&t.extends, "extends", nil, "the `records` that it adds to")
	t.set.StringSliceVar(&t.decidedBy, "decided-by", nil, "of a spec, the `records` that decided it")
	t.set.StringArrayVar(&t.others, "field", nil, "any other field, as `key=text` (repeatable)")
	cmd.Flags().AddFlagSet(t.set)
	cmd.MarkFlagsRequiredTogether("agent", "model")
	return t
}

// fields returns the frontmatter that the flags give, or nil in a v0 log.
func (t *typedFlags) fields(log *records.Log) (front *node.Value, err error) {
	if !log.Typed() {
		t.set.VisitAll(func(f *pflag.Flag) {
			if f.Changed {
				err = fmt.Errorf("--%s is for adr/v1, and this log is adr/v0; adrvet contract --upgrade adopts adr/v1", f.Name)
			}
		})
		return nil, err
	}
	kind, err := t.validate(log.Config)
	if err != nil {
		return nil, err
	}
	front = edit.Map("kind", kind.Name, "verb", t.verb)
	edit.Put(front, "capability", edit.OneOrList(t.capability...))
	if len(t.targets) > 0 {
		edit.Put(front, "targets", edit.List(t.targets...))
	}
	edit.Put(front, records.Amends, edit.OneOrList(spell(log, t.amends)...))
	edit.Put(front, records.Extends, edit.OneOrList(spell(log, t.extends)...))
	edit.Put(front, records.DecidedBy, edit.OneOrList(spell(log, t.decidedBy)...))
	if t.agent != "" {
		agent := edit.Map("name", t.agent, "model", t.model)
		agent.Flow = true
		edit.Put(front, "agent", agent)
	}
	basis, err := t.grounds(log)
	edit.Put(front, records.Basis, basis)
	for _, pair := range t.others {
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

func (t *typedFlags) validate(config *contract.Config) (*contract.Kind, error) {
	kind := config.Kind(t.kind)
	if t.kind == "" {
		kind = cmp.Or(config.Kind("decision"), config.Kinds[0])
	}
	malformed := slices.IndexFunc(t.targets, func(target string) bool {
		surface, name, _ := strings.Cut(target, ":")
		return surface == "" || strings.TrimSpace(name) == ""
	})
	switch {
	case kind == nil:
		return nil, fmt.Errorf("unknown kind %q; %s", t.kind, suggest.Hint(t.kind, config.KindNames()))
	case t.verb != "" && kind.Verb == "forbidden":
		return nil, fmt.Errorf("kind %s takes no verb", kind.Name)
	case t.verb != "" && !config.Verbs.Has(t.verb):
		return nil, fmt.Errorf("unknown verb %q; %s", t.verb, suggest.Hint(t.verb, config.Verbs.Texts()))
	case malformed >= 0:
		return nil, fmt.Errorf("target %q must be SURFACE:NAME", t.targets[malformed])
	}
	return kind, nil
}

// grounds returns the basis, or nil if none was given.
func (t *typedFlags) grounds(log *records.Log) (*node.Value, error) {
	basis, operators := &node.Value{Kind: node.List}, 0
	for _, pair := range t.basis {
		source, text, _ := strings.Cut(pair, "=")
		entry := edit.Map(source, text)
		switch sources := log.Config.BasisSources; {
		case strings.TrimSpace(text) == "":
			return nil, fmt.Errorf("--basis %q must be SOURCE=TEXT; %s", pair, suggest.Hint("", sources.Texts()))
		case !sources.Has(source):
			return nil, fmt.Errorf("unknown basis source %q; %s", source, suggest.Hint(source, sources.Texts()))
		case source == "precedent":
			entry = edit.Map(source, spell(log, []string{text})[0])
		case source == "operator" && (t.level == "" || t.said == "" || t.via == ""):
			return nil, errors.New("an operator basis needs --level, --said and --via")
		case source == "operator":
			entry, operators = edit.Map(source, text, "level", t.level, "said", t.said, "via", t.via), operators+1
			if t.paraphrase {
				edit.Put(entry, "paraphrase", edit.Literal("true"))
			}
		}
		basis.Items = append(basis.Items, entry)
	}
	if operators != 1 && (t.level+t.said+t.via != "" || t.paraphrase) {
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
