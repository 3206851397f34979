package contract

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// FileName is the name of the configuration file.
const FileName = "adr.yaml"

// Parse reads the text of an adr.yaml. It always returns a usable Config, with
// whatever was wrong in Problems.
func Parse(path string, data []byte) *Config {
	f := source.Decode(path, data)
	root, problems := node.YAML(f, 0, len(f.Text))
	c := Default()
	c.Path = path
	c.Problems = problems
	c.Contract.Pos = source.Start(path)
	d := decoder{Config: c}
	readable := root.Is(node.Map) || root.Is(node.Null)
	if !readable {
		c.Contract.Text = ""
	}
	if root != nil {
		d.root(entry{Value: root, path: FileName})
	}
	return c
}

func (d decoder) root(e entry) {
	known := keys{
		"contract":      d.contract,
		"kinds":         d.kinds,
		"verbs":         func(e entry) { d.Verbs = d.words(e) },
		"basis_sources": func(e entry) { d.BasisSources = d.words(e) },
		"capabilities":  d.capabilities,
		"surfaces":      d.surfaces,
		"baseline": func(e entry) {
			d.object(e, keys{"adopted": nil, "capabilities": func(e entry) { d.Adopted = d.words(e) }})
		},
		"dir":      func(e entry) { d.Dirs = d.paths(e) },
		"statuses": func(e entry) { d.Statuses = d.words(e) },
		"aliases":  d.aliases,
		"domains":  d.domains,
		"legacy":   d.legacy,
		"defaults": func(e entry) { d.Defaults = e.Value },
		"policy":   d.policy,
		"lint":     d.lint,
		"cite":     d.cite,
		"upstream": d.upstreams,

		"missing_status": func(e entry) { d.AcceptsMissingStatus = d.choice(e, "accepted", "unknown") == "accepted" },
		"is_upstream":    func(e entry) { d.IsUpstream = d.boolean(e) },
		"shared_numbers": func(e entry) { d.SharedNumbers = d.boolean(e) },

		// Other tools read these.
		"viewer": nil, "project_name": nil, "repository": nil, "$schema": nil,
	}
	for _, field := range d.entries(e) {
		read, ok := known[field.name.Text]
		if !ok {
			d.foreignKey(field.name, slices.Sorted(maps.Keys(known)))
		} else if read != nil {
			read(field)
		}
	}
	d.idleLevels(e)
	for _, w := range d.Adopted {
		if names := d.CapabilityNames(); !slices.Contains(names, w.Text) {
			d.errorf(w.Pos, "baseline names undeclared capability %q; %s", w.Text, suggest.Hint(w.Text, names))
		}
	}
}

// foreignKey reports an unknown top-level key. Other tools keep their settings
// in this file too, so only a near miss is an error.
func (d decoder) foreignKey(key Word, known []string) {
	if d.policies()[key.Text] != nil {
		d.errorf(key.Pos, "%s is off, since it is not under policy; indent it there", key.Text)
	} else if nearest := suggest.Nearest(key.Text, known); nearest != "" {
		d.errorf(key.Pos, "unknown key %q; did you mean %q?", key.Text, nearest)
	} else if !strings.HasPrefix(key.Text, "x-") {
		message := fmt.Sprintf("unknown key %q is ignored; start a key of your own with x-", key.Text)
		d.Problems = append(d.Problems, node.Problem{Pos: key.Pos, Message: message, Warning: true})
	}
}

func (d decoder) contract(e entry) {
	d.Contract = Word{Text: strings.ToLower(e.String()), Pos: e.Pos}
	if text := d.Contract.Text; text != V0 && text != V1 {
		d.errorf(e.Pos, "unknown contract %q; this adrvet knows %s and %s, and cannot check records against another",
			e.String(), V0, V1)
		d.Contract.Text = ""
	}
}

func (d decoder) kinds(e entry) {
	declared := d.entries(e)
	if len(declared) == 0 {
		return
	}
	d.Kinds = nil
	for _, e := range declared {
		d.Kinds = append(d.Kinds, d.kind(e))
	}
	for _, k := range d.Kinds {
		for _, field := range slices.Sorted(maps.Keys(k.Edges)) {
			for _, to := range k.Edges[field] {
				if d.Kind(to.Text) == nil {
					d.errorf(to.Pos, "edge %s of kind %s points at undeclared kind %q; %s",
						field, k.Name, to.Text, suggest.Hint(to.Text, d.KindNames()))
				}
			}
		}
	}
}

func (d decoder) kind(e entry) *Kind {
	k := &Kind{Name: e.name.Text, Verb: "optional", Statuses: lifecycle(), Edges: map[string]Words{}}
	d.object(e, keys{
		"description": nil,
		"verb":        func(e entry) { k.Verb = cmp.Or(d.choice(e, "required", "forbidden", "optional"), k.Verb) },
		"requires":    func(e entry) { k.Requires = d.words(e) },
		"sections":    func(e entry) { k.Sections = d.words(e) },
		"statuses":    func(e entry) { k.Statuses = d.words(e) },
		"edges": func(e entry) {
			for _, edge := range d.entries(e) {
				k.Edges[edge.name.Text] = d.words(edge)
			}
		},
		"mutable_after_accept": func(e entry) {
			if e.Is(node.List) {
				k.Frozen = true
				k.Mutable = d.words(e)
			} else if e.String() != "all" {
				d.errorf(e.Pos, "%s must be all or a list of fields", e.path)
			}
		},
	})
	return k
}

func (d decoder) capabilities(e entry) {
	for _, e := range d.entries(e) {
		d.Capabilities = append(d.Capabilities, Capability{Name: e.name, Description: d.word(e).Text})
	}
}

func (d decoder) surfaces(e entry) {
	for _, e := range d.entries(e) {
		s := Surface{Name: e.name.Text}
		d.object(e, keys{
			"description": nil,
			"inventory":   func(e entry) { s.Inventory = d.word(e) },
			"pattern":     func(e entry) { s.Pattern = d.pattern(e) },
		})
		d.Surfaces = append(d.Surfaces, s)
	}
}

func (d decoder) pattern(e entry) Word {
	w := d.word(e)
	if !strings.Contains(w.Text, "{name}") {
		d.errorf(w.Pos, "%s must hold {name}, which stands for a target's name", e.path)
		return Word{}
	}
	if _, err := regexp.Compile(strings.ReplaceAll(w.Text, "{name}", "x")); err != nil {
		d.errorf(w.Pos, "%s: %v", e.path, err)
		return Word{}
	}
	return w
}

func (d decoder) aliases(e entry) {
	d.Aliases = map[string]string{}
	for _, e := range d.entries(e) {
		if target := d.choice(e, aliasTargets()...); target != "" && e.name.Text != "" {
			d.Aliases[strings.ToLower(e.name.Text)] = target
		}
	}
}

func (d decoder) domains(e entry) {
	for _, e := range d.entries(e) {
		domain := Domain{Key: e.name.Text}
		d.object(e, keys{
			"description": nil,
			"name":        func(e entry) { domain.Name = d.word(e).Text },
			"range":       func(e entry) { domain.Range = d.numberRange(e) },
			"folder":      func(e entry) { domain.Folders = d.paths(e) },
			"exceptions":  func(e entry) { domain.Exceptions = d.numbers(e) },
		})
		d.Domains = append(d.Domains, domain)
	}
}

func (d decoder) legacy(e entry) {
	var numbers *Range
	var retired bool
	d.object(e, keys{
		"label": nil, "defining_adr": nil,
		"range":   func(e entry) { numbers = d.numberRange(e) },
		"retired": func(e entry) { retired = d.boolean(e) },
	})
	if retired {
		d.Retired = numbers
	}
}

func (d decoder) lint(e entry) {
	d.object(e, keys{
		"preset":   func(e entry) { d.Lint.Relaxed = d.choice(e, "default", "relaxed") == "relaxed" },
		"baseline": func(e entry) { d.Lint.Baseline = d.local(d.word(e)) },
		"rules": func(e entry) {
			for _, e := range d.entries(e) {
				level := d.choice(e, "error", "warning", "off")
				d.Lint.Rules = append(d.Lint.Rules, Setting{Rule: e.name, Level: level})
			}
		},
	})
}
