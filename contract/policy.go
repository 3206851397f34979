package contract

import (
	"go/token"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/outline"
)

// Policy is the opt-in rules under policy:. One that is nil is off.
type Policy struct {
	Frozen         *Frozen
	Enforcement    *Enforcement
	Alternatives   *Alternatives
	RequiredRecord *RequiredRecord
	Fields         []Field
	Dispositions   *Dispositions
}

// Frozen freezes v0 records once they are decided.
type Frozen struct {
	Mutable Words // fields that may change, beside the usual ones
}

// Enforcement has each accepted record say what holds it.
type Enforcement struct {
	Grandfathered Words // the numbers of exempt records, as written
	Deny          Words // make targets that mutate
}

// Alternatives has each decision say what was weighed.
type Alternatives struct {
	All bool // judge the whole log, and not only what is new since the base
}

// RequiredRecord guards paths that may change only with a record.
type RequiredRecord struct {
	Paths Words // globs
}

// A Field is the rules for one header label or frontmatter key.
type Field struct {
	Name         Word
	Values       Words
	Required     bool
	RequiredWhen []Condition // all must hold
	Immutable    bool
}

// A Condition holds when a field has one of the values.
type Condition struct {
	Field  Word
	Values Words
}

// Dispositions names the file that says what became of each archived record.
type Dispositions struct {
	Pos     token.Position
	File    Word
	Archive Word // its Text is "" for the archive that discovery finds
}

func (d decoder) policy(e entry) { d.object(e, d.policies()) }

func (d decoder) policies() keys {
	return keys{
		"frozen": func(e entry) {
			d.Policy.Frozen = &Frozen{}
			d.object(e, keys{"mutable": func(e entry) { d.Policy.Frozen.Mutable = d.words(e) }})
		},
		"enforcement": d.enforcement,
		"alternatives": func(e entry) {
			d.Policy.Alternatives = &Alternatives{}
			d.object(e, keys{"all": func(e entry) { d.Policy.Alternatives.All = d.boolean(e) }})
		},
		"required-record": d.requiredRecord,
		"fields":          d.fields,
		"dispositions":    d.dispositions,
	}
}

// idleLevels reports a level for a rule that does nothing without its policy.
func (d decoder) idleLevels(root entry) {
	for _, s := range d.Lint.Rules {
		optIn := slices.Contains([]string{"alternatives", "required-record", "fields", "dispositions"}, s.Rule.Text)
		if optIn && s.Level != "off" && root.Get("policy").Get(s.Rule.Text) == nil {
			message := s.Rule.Text + " is off whatever its level; turn it on under policy"
			d.Problems = append(d.Problems, node.Problem{Pos: s.Rule.Pos, Message: message, Warning: true})
		}
	}
}

func (d decoder) enforcement(e entry) {
	p := &Enforcement{}
	d.object(e, keys{
		"deny": func(e entry) { p.Deny = d.words(e) },
		"grandfathered": func(e entry) {
			for _, item := range items(e) {
				// Any id will do. The rule reports one that names no record.
				if w := d.word(item); strings.ContainsAny(w.Text, "0123456789") {
					p.Grandfathered = append(p.Grandfathered, w)
				} else if w.Text != "" {
					d.errorf(w.Pos, "%s holds %q, which is not a record number", e.path, w.Text)
				}
			}
		},
	})
	d.Policy.Enforcement = p
}

// strayStars matches "api/**.proto".
var strayStars = lazy.Regexp(`[^/{,]\*\*|\*\*[^/},]`)

func (d decoder) requiredRecord(e entry) {
	p := &RequiredRecord{}
	before := len(d.Problems)
	d.object(e, keys{"paths": func(e entry) {
		for _, w := range d.paths(e) {
			switch {
			case !doublestar.ValidatePattern(w.Text):
				d.errorf(w.Pos, "%s holds %q, which is not a valid glob", e.path, w.Text)
			case w.Text[0] == '!':
				d.errorf(w.Pos, "%s holds %q, but a glob cannot be negated; list only what is guarded", e.path, w.Text)
			case strayStars().MatchString(w.Text):
				d.errorf(w.Pos, `%s holds %q, but ** crosses folders only when it stands alone, as in "api/**/*.proto"`,
					e.path, w.Text)
			default:
				p.Paths = append(p.Paths, w)
			}
		}
	}})
	if len(p.Paths) > 0 {
		d.Policy.RequiredRecord = p
	} else if len(d.Problems) == before {
		d.errorf(e.name.Pos, "%s guards nothing; list files or globs under paths", e.path)
	}
}

func (d decoder) fields(e entry) {
	for _, e := range d.entries(e) {
		f := Field{Name: e.name}
		d.object(e, keys{
			"description": nil,
			"values":      func(e entry) { f.Values = d.someWords(e) },
			"required":    func(e entry) { f.Required = d.boolean(e) },
			"immutable":   func(e entry) { f.Immutable = d.boolean(e) },
			"required_when": func(e entry) {
				for _, e := range d.entries(e) {
					f.RequiredWhen = append(f.RequiredWhen, Condition{Field: e.name, Values: d.someWords(e)})
				}
				if e.Empty() {
					d.errorf(e.name.Pos, "%s needs a field and its value, such as {Kind: Plan}", e.path)
				}
			},
		})
		d.Policy.Fields = append(d.Policy.Fields, f)
	}
	for _, f := range d.Policy.Fields {
		for _, c := range f.RequiredWhen {
			d.condition(c)
		}
	}
}

func (d decoder) someWords(e entry) Words {
	if e.Empty() {
		d.errorf(e.name.Pos, "%s needs a value, or a list of them", e.path)
	}
	return d.words(e)
}

// condition refuses one that could never hold, since it would turn a requirement off.
func (d decoder) condition(c Condition) {
	declared := names(d.Policy.Fields, func(f Field) string { return f.Name.Text })
	same := func(a string) func(string) bool {
		return func(b string) bool { return outline.Slug(a) == outline.Slug(b) }
	}
	i := slices.IndexFunc(declared, same(c.Field.Text))
	if i < 0 {
		nearest := suggest.Nearest(c.Field.Text, append(declared, "status"))
		if nearest != "" && !strings.EqualFold(nearest, c.Field.Text) {
			d.errorf(c.Field.Pos, "required_when names unknown field %q; did you mean %q?", c.Field.Text, nearest)
		}
		return
	}
	allowed := d.Policy.Fields[i].Values.Texts()
	for _, w := range c.Values {
		if len(allowed) > 0 && !slices.ContainsFunc(allowed, same(w.Text)) {
			d.errorf(w.Pos, "%s is never %q; %s", c.Field.Text, w.Text, suggest.Hint(w.Text, allowed))
		}
	}
}

func (d decoder) dispositions(e entry) {
	p := &Dispositions{Pos: e.name.Pos}
	before := len(d.Problems)
	d.object(e, keys{
		"file":    func(e entry) { p.File = d.local(d.word(e)) },
		"archive": func(e entry) { p.Archive = d.local(d.word(e)) },
	})
	if p.File.Text != "" {
		d.Policy.Dispositions = p
	} else if len(d.Problems) == before && (e.Is(node.Map) || e.Is(node.Null)) {
		d.errorf(e.name.Pos, "%s needs file, the path of the list of dispositions", e.path)
	}
}
