package propose

// This file confirms a ban on what the code does not use, and perhaps never did. Only the name can show what it is.

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/imports/find"
	"github.com/adrvet/adrvet/internal/imports/resolve"
	"github.com/adrvet/adrvet/internal/propose/claim"
)

// builtIns are the plain words that are a language's own, and so no library.
var builtIns = strings.Fields(`any var enum null eval exec print panic unwrap unsafe fetch`)

// installers fetch libraries, and are none.
var installers = strings.Fields(`npm yarn pnpm bun pip poetry conda`)

// qualified matches what can only be an import of a language.
var qualified = map[find.Family]pattern.Pattern{
	find.Go:     pattern.New(`^[a-z\d-]+(?:\.[a-z\d-]+)+(?:/[\w.-]+)*/[\w-]+(?:\.v\d+)?$`),
	find.Script: pattern.New(`^(?:@[a-z][\w-]*/[\w./-]+|node:[\w/]+)$`),
	find.JVM:    pattern.New(`^(?:javax?|jakarta|org|com|io|androidx?|kotlinx?)(?:\.[a-z]\w*)+$`),
	find.CSharp: pattern.New(`^Microsoft(?:\.[A-Z]\w*)+$`),
}

var (
	packageName = pattern.New(`^[a-z][a-z\d]+(?:[_-][a-z\d]+)*$`) // in npm, PyPI or crates.io
	coordinates = pattern.New(`^[a-z]+(?:\.[\w-]+)+:[a-z][\w.-]+$`)
	dotNetName  = pattern.New(`^[A-Z]\w+(?:\.[A-Z]\w+)+$`) // a namespace, or as likely a member
	productName = pattern.New(`^\p{Lu}\p{L}*\p{Ll}{2}\w*(?:\.js)?$`)
)

// unused bans a library, a part of the standard library or a call.
func (c *code) unused(cl claim.Claim, r rule) []rule {
	if cl.Weight < claim.Stated {
		return nil
	}
	if r.name.Text = strings.TrimSuffix(r.name.Text, ".*"); strings.HasPrefix(r.name.Text, "@") {
		r.name.Text = strings.TrimSuffix(r.name.Text, "/*")
	}
	name := r.name
	samples := c.samples(r.in)
	isAboutImports := cl.Kind == claim.NoImport || cl.Kind == claim.NoDepend
	isFirm := cl.Kind != claim.Lacks || r.in != nil || name.Library
	chain := chainOf(name)
	switch {
	case !name.Quoted:
		if c.isProduct(cl, name) {
			return c.absentLibrary(r)
		}
	case isGlobLike(name.Text):
	case isQualified(name.Text, samples):
		return r.about(constraint.Import, withSubpackages(name.Text))
	case samples[find.JVM] != "" && coordinates.Matches(name.Text):
		return c.absentLibrary(r)
	case isFirm && (isAboutImports || !strings.ContainsAny(name.Text, ".:")) && c.isStandard(name.Text, samples):
		return r.about(constraint.Import, name.Text)
	case samples[find.CSharp] != "" && dotNetName.Matches(name.Text) && isFirm:
		if isAboutImports {
			return r.about(constraint.Import, name.Text)
		}
		r.kind, r.things = constraint.Code, []string{`/\b` + regexp.QuoteMeta(name.Text) + `\b/`}
		return []rule{r}
	case packageName.Matches(name.Text) && !slices.Contains(builtIns, name.Text) && c.isLibrary(cl, name):
		return c.absentLibrary(r)
	case chain != "" && !isAboutImports && (cl.Kind == claim.NoUse || c.isStandardCall(chain, isFirm, samples)):
		return r.aboutUse(chain)
	}
	return nil
}

// samples returns a source file for each language that some places hold.
func (c *code) samples(places []string) map[find.Family]string {
	if places == nil {
		places = []string{"."}
	}
	samples := map[find.Family]string{}
	for _, place := range places {
		maps.Copy(samples, c.samplesIn.Get(place, func() map[find.Family]string { return c.findSamples(place) }))
	}
	return samples
}

func (c *code) findSamples(place string) map[find.Family]string {
	samples := map[find.Family]string{}
	for _, file := range slices.Concat([]string{place}, tree.Below(c.files, fixedPart(place))) {
		if family := find.FamilyOf(file); family != "" && samples[family] == "" && c.folders().has[file] {
			samples[family] = c.fromRoot(file)
		}
	}
	return samples
}

func isQualified(name string, samples map[find.Family]string) bool {
	for family := range samples {
		if shape := qualified[family]; shape != nil && shape.Matches(name) {
			return true
		}
	}
	return false
}

// withSubpackages adds what only Go needs telling.
func withSubpackages(name string) string {
	if qualified[find.Go].Matches(name) {
		return name + "/..."
	}
	return name
}

// isStandard reports whether a name is in the standard library of one of some languages.
func (c *code) isStandard(name string, samples map[find.Family]string) bool {
	for family, file := range samples {
		// Go takes any word for one. The check knows better, but only where there is no other language.
		first, _, isNested := strings.Cut(name, "/")
		isKnown := len(samples) == 1 || (isNested && c.libraries()[first] != nil)
		isBuiltIn := slices.Contains(builtIns, name) && (family != find.Go || name != "unsafe")
		if isBuiltIn || (family == find.Go && !isKnown) {
			continue
		}
		isStandard := func(t resolve.Target) bool { return t.Origin == resolve.Standard }
		if slices.ContainsFunc(c.snap.Imports().Resolve(file, find.Import{Name: name}), isStandard) {
			return true
		}
	}
	return false
}

// isStandardCall reports whether a chain is the language's own, so that "No `os.system`" is about no field or key.
func (c *code) isStandardCall(chain string, isScoped bool, samples map[find.Family]string) bool {
	first, _, isMember := strings.Cut(chain, ".")
	if !isMember {
		return isScoped && slices.Contains(builtIns, chain)
	}
	return c.isStandard(first, samples)
}

// isLibrary reports whether a word in a ban is a library's name, and not a label, a field or a value.
func (c *code) isLibrary(cl claim.Claim, n claim.Name) bool {
	isUnknown := !c.present[n.Text] && !c.past.hadWord(n.Text)
	switch {
	case n.Library || cl.Kind == claim.NoImport:
		return true
	case cl.Kind == claim.Lacks:
		return isUnknown && (cl.IsAboutLibraries() || c.namesLibrary(cl))
	}
	return isUnknown || c.namesLibrary(cl)
}

// isProduct is isLibrary for a plain word, which is as likely to be a service or a protocol.
func (c *code) isProduct(cl claim.Claim, n claim.Name) bool {
	if c.present[strings.ToLower(n.Text)] {
		return false // it is something to run, as Docker is
	}
	isCalledSo := n.Library || strings.HasSuffix(n.Text, ".js") || c.namesLibrary(cl)
	isOutright := cl.Kind == claim.NoUse && cl.Who == nil && cl.Weight >= claim.Decided && cl.SpeaksOfLibraries()
	return productName.Matches(n.Text) && (isCalledSo || isOutright) && (cl.Kind != claim.Lacks || n.Library)
}

// isReplacedLibrary reports whether what a record is rid of was a library, though history does not show it.
func (c *code) isReplacedLibrary(cl claim.Claim, n claim.Name) bool {
	isKnown := c.candidates(n) != nil || c.past.hadWord(n.Text) || c.past.paths[n.Text] != nil
	isName := (n.Quoted && packageName.Matches(n.Text)) || (!n.Quoted && productName.Matches(n.Text))
	return cl.Kind == claim.Replaces && cl.Who == nil && n.Exact && isName && !isKnown && c.namesLibrary(cl)
}

// namesLibrary reports whether a claim's sentence has a library of the project, as what to use instead.
func (c *code) namesLibrary(cl claim.Claim) bool {
	return slices.ContainsFunc(cl.Offers(), func(n claim.Name) bool {
		lib, ok := c.library(n)
		return ok && !lib.isGone
	})
}

// absentLibrary forbids a library that no manifest has: as a dependency, or within a package as an import.
func (c *code) absentLibrary(r rule) []rule {
	name, samples := strings.TrimSuffix(strings.ToLower(r.name.Text), ".js"), c.samples(r.in)
	if len(samples) == 1 && samples[find.CSharp] != "" {
		name = r.name.Text
	}
	delete(samples, find.Go) // its libraries go by their paths
	if len(samples) == 0 || slices.Contains(installers, name) {
		return nil
	}
	var rules []rule
	isWhole := r.except == nil && len(c.packages(r.in)) == len(r.in)
	if isWhole {
		rules = r.about(constraint.Module, name)
	}
	switch {
	case samples[find.Python] != "" && r.name.Quoted && (!isWhole || len(samples) == 1):
		// Python imports what another library brought, declared or not.
		return append(rules, r.about(constraint.Import, resolve.PythonImportName(name))...)
	case !isWhole && (r.name.Quoted || samples[find.JVM]+samples[find.CSharp] == ""):
		return r.about(constraint.Import, name)
	}
	return rules
}

// ofDatetime matches a method of Python's class datetime, which prose writes without the module of that name.
var ofDatetime = pattern.New(`^datetime\.(?:utc|now|today|from)`)

func (r rule) aboutUse(chain string) []rule {
	if ofDatetime.Matches(chain) {
		chain = "datetime." + chain
	}
	return r.about(constraint.Use, chain)
}
