package propose

// This file makes rules of a claim, for those of its names that the repository confirms.

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/internal/lang"
	"github.com/adrvet/adrvet/internal/propose/claim"
	"github.com/adrvet/adrvet/records/outline"
)

func (c *code) confirm(cl claim.Claim) []rule {
	r := rule{from: cl.Sentence, verb: constraint.Forbid, in: c.places(cl.Who), except: c.places(cl.Except)}
	if r.in == nil && len(cl.Who) == 1 && cl.Kind != claim.Lacks {
		r.in = c.fileCalled(cl.Who[0], cl.Record)
	}
	if r.in == nil && cl.Who != nil && (cl.IsImplied || c.isProject(cl.Who)) {
		cl.Who, cl.IsVague = nil, true
	}
	isScopeLost := (cl.Who != nil && r.in == nil) || (cl.Except != nil && r.except == nil)
	var each func(claim.Claim, rule) []rule
	switch {
	case cl.Kind == claim.Chooses || cl.Kind == claim.Lists:
		each = c.choice
	case cl.Kind == claim.Removes || cl.Kind == claim.Replaces || cl.Kind == claim.PassesOver:
		r.unlessBroken = isScopeLost || cl.Kind != claim.Removes || cl.Weight < claim.Decided
		each = c.removal
	case cl.Kind == claim.Inward:
		return c.inward(r)
	case isScopeLost || cl.Kind == claim.Reinstates:
		return nil
	case cl.Kind == claim.Only:
		return c.allowList(cl, r)
	case cl.Kind == claim.Leaf:
		return c.leaf(r)
	case cl.Kind == claim.Apart:
		return c.apart(cl, r)
	default:
		// With no scope, what breaks the rule is as likely to lie outside the one that was meant.
		isUnscoped := r.in == nil && r.except == nil
		r.unlessBroken = cl.Weight == claim.Background || cl.IsVague || (cl.Kind == claim.Lacks && isUnscoped)
		each = c.ban
	}
	var rules []rule
	for _, r.name = range cl.What {
		rules = append(rules, each(cl, r)...)
	}
	return rules
}

// about returns a rule for each of some things.
func (r rule) about(kind constraint.Kind, things ...string) []rule {
	var rules []rule
	for _, thing := range things {
		r.kind, r.things = kind, []string{constraint.Quote(thing)}
		rules = append(rules, r)
	}
	return rules
}

// choice requires a library. It gives the lowest major version, since an exact one goes stale.
func (c *code) choice(cl claim.Claim, r rule) []rule {
	r.verb, r.in = constraint.Require, nil
	lib, ok := c.library(r.name)
	isOwnFolder := r.name.Quoted && c.place(r.name) != nil
	isHeadline := cl.Kind == claim.Chooses && cl.Weight == claim.Titled
	if !ok || isOwnFolder || (lib.isGone && !isHeadline) {
		return nil
	}
	rules := r.about(constraint.Module, lib.name)
	if lib.startsAt(r.name.Version) {
		rules[0].things[0] += " >= " + r.name.Version
	}
	return rules
}

// removal bans what a record is rid of: a library, a path or a name in the code.
func (c *code) removal(cl claim.Claim, r rule) []rule {
	name := r.name
	r.unlessBroken = r.unlessBroken || !name.Exact
	if lib, ok := c.module(name); ok && (name.Exact || (name.Library && name.Quoted)) && (r.in != nil || !lib.isOwn) {
		if cl.Kind == claim.Replaces && cl.Who == nil && cl.Weight >= claim.Decided && name.Exact {
			r.unlessBroken = false // a replaced library that is still declared is worth a look
		}
		if r.in = c.packages(r.in); r.in == nil && cl.Who != nil {
			r.unlessBroken = true
		}
		return r.about(constraint.Module, lib.name)
	}
	if !name.Quoted {
		return nil
	}
	from := r.in
	r.in = nil
	// What stands before an arrow may be a service or a key, and only by chance the name of a folder.
	isPath := cl.Kind == claim.Removes || strings.Contains(name.Text, "/") || lang.Of(name.Text).Kind != lang.Unknown
	if gone := c.removedPath(name.Text, from); gone != "" && isPath {
		return r.about(constraint.File, gone)
	}
	if file := strings.TrimSuffix(name.Text, "/"); c.exists(file) && strings.Contains(file, "/") && cl.Who == nil {
		return r.about(constraint.File, file)
	}
	word := identifier(name.Text)
	if word == "" || !c.past.hadWord(word) {
		return nil
	}
	r.kind, r.things, r.unlessBroken = constraint.Code, []string{`/\b` + regexp.QuoteMeta(word) + `\b/`}, true
	return []rule{r}
}

// compound matches a name that nothing else is likely to have: "OldStore", "open_store()" or "config.old_gate".
var compound = pattern.New(`^@?(?:[a-z_]+\.)?` +
	`(?P<word>_*[A-Za-z]\w*(?:[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z])\w*)(?:\(.*\))?$`)

func identifier(text string) string {
	m, _ := compound.Find(text)
	return m.Group("word")
}

// ban forbids a module, an import or a call.
func (c *code) ban(cl claim.Claim, r rule) []rule {
	if rest, isImport := strings.CutPrefix(r.name.Text, "import "); isImport && r.name.Quoted {
		r.name.Text, cl.Kind = rest, claim.NoImport
	}
	lib, isDeclared := c.module(r.name)
	isPackage := r.in != nil && len(c.packages(r.in)) == len(r.in)
	isUnscoped := r.in == nil && r.except == nil
	switch {
	case isDeclared && isPackage && cl.Kind == claim.NoDepend:
		r.in = c.packages(r.in)
		if !slices.Contains(outline.Words(cl.Text()), "dev") {
			r.option = "without dev" // as tests are left out of other lines
		}
		return r.about(constraint.Module, lib.name)
	case isDeclared && isUnscoped && cl.Kind != claim.NoImport && !lib.isOwn:
		return r.about(constraint.Module, lib.name)
	}
	if dirs := c.modules().homes[r.name.Text]; len(dirs) == 1 && isUnscoped && cl.Kind == claim.NoDepend {
		return r.about(constraint.Module, r.name.Text)
	}
	isAboutImports := cl.Kind == claim.NoImport || cl.Kind == claim.NoDepend
	if names := c.imported(r.name); names != nil && (isAboutImports || isDeclared || c.chain(r.name) == "") {
		for i, name := range names {
			names[i] = withSubpackages(name)
		}
		return r.about(constraint.Import, names...)
	}
	if isDeclared && !lib.isOwn && c.candidates(r.name) == nil {
		return r.about(constraint.Import, c.wouldImport(lib, r.in)...)
	}
	mayBeFolder := r.name.Quoted && !slices.ContainsFunc(c.candidates(r.name), isSource)
	if (isAboutImports && !isUnscoped) || (cl.Kind == claim.NoUse && r.in != nil && mayBeFolder) {
		if own := c.targets(r.name, slices.Concat(r.in, r.except)); own != nil {
			return r.about(constraint.Import, c.asImports(own)...)
		}
	}
	if c.candidates(r.name) != nil && c.chain(r.name) == "" {
		return nil
	}
	if rules := c.unused(cl, r); rules != nil {
		return rules
	}
	if chain := c.chain(r.name); chain != "" && !isAboutImports && (cl.Kind != claim.Lacks || !isUnscoped) {
		return r.aboutUse(chain)
	}
	return nil
}

var goPath = pattern.New(`^[a-z\d-]+(?:\.[a-z\d-]+)+/`)

// withSubpackages adds what only Go needs telling.
func withSubpackages(name string) string {
	if goPath.Matches(name) {
		return name + "/..."
	}
	return name
}

// call matches "eval()", "time.Now", "new WebSocket(...)" or "process::exit", and gives its name.
var call = pattern.New(`^(?:new |[.@])?(?P<chain>[A-Za-z_]\w*(?:(?:\.|::)[A-Za-z_]\w*)*!?)` +
	`(?P<call>\((?:\.\.\.|…)?\))?$`)

// chainOf returns the name in a span of code, unless it could as well be a plain word or a file.
func chainOf(n claim.Name) string {
	m, _ := call.Find(n.Text)
	chain := m.Group("chain")
	isBare := chain == n.Text && !strings.ContainsAny(chain, ".:!")
	isPlain := isBare && identifier(chain) == "" && !slices.Contains(builtIns, chain)
	isFile := chain == n.Text && chain == strings.ToLower(chain) && (isSource(chain) || settings.FormatOf(chain) != "")
	if !n.Quoted || isPlain || isFile {
		return ""
	}
	return chain
}

// chain is chainOf for a name that the code has, or had.
func (c *code) chain(n claim.Name) string {
	if chain := chainOf(n); c.present[chain] || c.past.hadWord(chain) {
		return chain
	}
	return ""
}

// packages returns those of some places that are a manifest, or a folder with one.
func (c *code) packages(places []string) []string {
	var found []string
	for _, place := range places {
		if c.modules().isManifest[place] {
			place = path.Dir(place)
		}
		if c.modules().hasManifest[place] {
			found = append(found, place)
		}
	}
	return found
}
